package dev.reprise.jvm.code;

import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;

/**
 * The verifier's types in a frame, one for each slot: ASM's constants, a class's internal name, or the label of the
 * {@code new} that made an object which is not yet constructed. A long or double is followed by {@code TOP}.
 */
public record Types(List<Object> locals, List<Object> stack) {
    public static final String OBJECT = "java/lang/Object";

    public static boolean isWide(Object type) {
        return Opcodes.LONG.equals(type) || Opcodes.DOUBLE.equals(type);
    }

    public static boolean isPrimitive(Object type) {
        return isWide(type) || Opcodes.INTEGER.equals(type) || Opcodes.FLOAT.equals(type);
    }

    /** The slots that a method's arguments fill, with the receiver first unless {@code receiver} is empty. */
    public static List<Object> ofArguments(String descriptor, String receiver) {
        List<Object> slots = new ArrayList<>();
        if (!receiver.isEmpty()) {
            slots.add(receiver);
        }
        for (Type argument : Type.getArgumentTypes(descriptor)) {
            slots.addAll(of(argument));
        }
        return slots;
    }

    static List<Object> of(Type type) {
        return switch (type.getSort()) {
            case Type.VOID -> List.of();
            case Type.LONG -> List.of(Opcodes.LONG, Opcodes.TOP);
            case Type.DOUBLE -> List.of(Opcodes.DOUBLE, Opcodes.TOP);
            case Type.FLOAT -> List.of(Opcodes.FLOAT);
            case Type.OBJECT, Type.ARRAY -> List.of(type.getInternalName());
            default -> List.of(Opcodes.INTEGER);
        };
    }

    /** The same locals, with more on the stack. */
    Types push(List<Object> more) {
        List<Object> higher = new ArrayList<>(stack);
        higher.addAll(more);
        return new Types(locals, higher);
    }

    Types replace(Object type, Object by) {
        UnaryOperator<Object> swap = slot -> slot.equals(type) ? by : slot;
        return new Types(
                locals.stream().map(swap).toList(), stack.stream().map(swap).toList());
    }

    Types pop(int slots) {
        return new Types(locals, stack.subList(0, stack.size() - slots));
    }
}
