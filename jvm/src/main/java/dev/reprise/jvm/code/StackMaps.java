package dev.reprise.jvm.code;

import java.util.ArrayList;
import java.util.List;
import org.objectweb.asm.Label;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.FrameNode;
import org.objectweb.asm.tree.InsnList;
import org.objectweb.asm.tree.LabelNode;

/** Keeps a method's stack map right as jumps are added. Having ASM compute it anew would load classes. */
final class StackMaps {
    private final MethodCode code;
    private final int entryLocal;

    StackMaps(MethodCode code, int entryLocal) {
        this.code = code;
        this.entryLocal = entryLocal;
    }

    /** Enters the new local in the original frames. */
    void addEntryLocal() {
        for (AbstractInsnNode node : code.method().instructions) {
            if (node instanceof FrameNode frame) {
                frame.local = withEntryLocal(frame.local);
            }
        }
    }

    /** A label with its frame. */
    InsnList target(LabelNode label, Types types) {
        List<Object> locals = withEntryLocal(entries(types.locals()));
        List<Object> stack = entries(types.stack());
        InsnList out = new InsnList();
        out.add(label);
        out.add(new FrameNode(Opcodes.F_NEW, locals.size(), locals.toArray(), stack.size(), stack.toArray()));
        return out;
    }

    /** Makes an original instruction a jump target. */
    LabelNode labelBefore(AbstractInsnNode instruction, Types types) {
        InsnList instructions = code.method().instructions;
        LabelNode label = new LabelNode();
        for (AbstractInsnNode node = instruction.getPrevious();
                node != null && node.getOpcode() < 0;
                node = node.getPrevious()) {
            if (node instanceof FrameNode) {
                instructions.insertBefore(node, label);
                return label;
            }
        }
        instructions.insertBefore(instruction, target(label, types));
        return label;
    }

    /** In a stack map frame, a long or double is one entry. */
    private List<Object> entries(List<Object> slots) {
        List<Object> entries = new ArrayList<>();
        for (int slot = 0; slot < slots.size(); slot += Types.isWide(slots.get(slot)) ? 2 : 1) {
            entries.add(slots.get(slot) instanceof Label label ? code.nodeOf(label) : slots.get(slot));
        }
        return entries;
    }

    private List<Object> withEntryLocal(List<Object> entries) {
        List<Object> padded = new ArrayList<>(entries);
        int slots = 0;
        for (Object entry : entries) {
            slots += Types.isWide(entry) ? 2 : 1;
        }
        for (; slots < entryLocal; slots++) {
            padded.add(Opcodes.TOP);
        }
        padded.add(Opcodes.INTEGER);
        return padded;
    }
}
