package dev.reprise.jvm.stack;

import dev.reprise.jvm.code.RawCode;
import dev.reprise.jvm.vm.Internals;
import dev.reprise.jvm.vm.Jvmti;
import dev.reprise.jvm.vm.LiveFrame;
import java.lang.invoke.MethodHandle;
import java.lang.reflect.Field;
import java.lang.reflect.Member;
import java.lang.reflect.Modifier;
import java.util.List;

/** Tells whether a frame inside a program's method handle can be left out of a restored stack. */
final class HandleFrames {
    private HandleFrames() {}

    /** True if its pending call is its last, or if all that follows is boxing and casts. */
    static boolean onlyConverts(LiveFrame frame, Jvmti jvmti) {
        if (frame.owner() == MethodHandle.class) {
            return frame.where().getMethodName().equals("invokeWithArguments");
        } else if (!frame.owner().isHidden() && !frame.owner().getName().endsWith("$Holder")) {
            return false;
        }
        byte[] code = jvmti.bytecodes(
                frame.owner(), frame.where().getMethodName(), frame.where().getDescriptor(), true);
        int at = frame.where().getByteCodeIndex();
        if (RawCode.hasBranchOrThrow(code)) {
            return false;
        }
        List<Integer> calls = RawCode.callIndexes(code);
        return RawCode.returnsResultOf(code, at)
                || (calls.indexOf(at) == calls.size() - 2 && holdsOnlyConversions(frame));
    }

    /** The handle that is still to be called is among the frame's live values, or bound in one that is. */
    private static boolean holdsOnlyConversions(LiveFrame frame) {
        for (Object[] slots : List.of(frame.locals(), frame.operands())) {
            for (Object slot : slots) {
                if (slot instanceof MethodHandle handle && (isConversion(handle) || endsInConversion(handle))) {
                    return true;
                }
            }
        }
        return false;
    }

    /** A bound handle's last field is the filter of its result, if it has one. */
    private static boolean endsInConversion(MethodHandle handle) {
        Object last = null;
        for (Field field : handle.getClass().getDeclaredFields()) {
            if (field.getName().startsWith("argL") && !Modifier.isStatic(field.getModifiers())) {
                last = Internals.get(handle, handle.getClass(), field.getName());
            }
        }
        return last instanceof MethodHandle filter && isConversion(filter);
    }

    private static boolean isConversion(MethodHandle handle) {
        try {
            Member target = Internals.lookup().revealDirect(handle).reflectAs(Member.class, Internals.lookup());
            return target.getDeclaringClass().getName().equals("sun.invoke.util.ValueConversions");
        } catch (IllegalArgumentException notDirect) {
            return false;
        }
    }
}
