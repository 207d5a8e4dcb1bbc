package dev.reprise.jvm.code;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SortedSet;
import java.util.TreeSet;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.IincInsnNode;
import org.objectweb.asm.tree.InsnList;
import org.objectweb.asm.tree.JumpInsnNode;
import org.objectweb.asm.tree.LabelNode;
import org.objectweb.asm.tree.LookupSwitchInsnNode;
import org.objectweb.asm.tree.MethodNode;
import org.objectweb.asm.tree.TableSwitchInsnNode;
import org.objectweb.asm.tree.TryCatchBlockNode;
import org.objectweb.asm.tree.VarInsnNode;

/** What follows from a method's control flow: the locals still needed, and the monitors held, at each instruction. */
final class Flow {
    private final InsnList code;
    private final List<List<Integer>> successors = new ArrayList<>();
    private final List<List<Integer>> handlers = new ArrayList<>();
    private final BitSet[] live;
    private final Map<Integer, List<AbstractInsnNode>> monitors = new HashMap<>();

    Flow(MethodNode method) {
        code = method.instructions;
        live = new BitSet[code.size()];
        for (int at = 0; at < code.size(); at++) {
            successors.add(findSuccessors(at));
            handlers.add(findHandlers(at, method.tryCatchBlocks));
            live[at] = new BitSet();
        }
        findLiveLocals();
        findMonitors();
    }

    BitSet liveBefore(AbstractInsnNode instruction) {
        return live[code.indexOf(instruction)];
    }

    /** The {@code monitorenter} of each monitor held, outermost first. */
    List<AbstractInsnNode> monitorsAt(AbstractInsnNode instruction) {
        return monitors.getOrDefault(code.indexOf(instruction), List.of());
    }

    /**
     * The first instruction of each loop round this one, outermost first. A loop is left out if a handler covers its
     * start but not this instruction, as that handler might not suit the locals here.
     */
    List<AbstractInsnNode> loopsAt(AbstractInsnNode instruction) {
        int inside = code.indexOf(instruction);
        SortedSet<Integer> starts = new TreeSet<>();
        for (int at = inside; at < code.size(); at++) {
            for (int next : successors.get(at)) {
                while (next < inside && code.get(next).getOpcode() < 0) {
                    next++;
                }
                if (next < inside && handlers.get(inside).containsAll(handlers.get(next))) {
                    starts.add(next);
                }
            }
        }
        List<AbstractInsnNode> loops = new ArrayList<>();
        for (int start : starts) {
            loops.add(code.get(start));
        }
        return loops;
    }

    private List<Integer> findSuccessors(int at) {
        AbstractInsnNode instruction = code.get(at);
        int opcode = instruction.getOpcode();
        List<LabelNode> targets = new ArrayList<>();
        boolean fallsThrough = opcode != Opcodes.ATHROW && (opcode < Opcodes.IRETURN || opcode > Opcodes.RETURN);
        if (instruction instanceof JumpInsnNode jump) {
            targets.add(jump.label);
            fallsThrough = opcode != Opcodes.GOTO;
        } else if (instruction instanceof TableSwitchInsnNode table) {
            targets.addAll(table.labels);
            targets.add(table.dflt);
            fallsThrough = false;
        } else if (instruction instanceof LookupSwitchInsnNode lookup) {
            targets.addAll(lookup.labels);
            targets.add(lookup.dflt);
            fallsThrough = false;
        }
        List<Integer> next = new ArrayList<>();
        for (LabelNode target : targets) {
            next.add(code.indexOf(target));
        }
        if (fallsThrough && at + 1 < code.size()) {
            next.add(at + 1);
        }
        return next;
    }

    private List<Integer> findHandlers(int at, List<TryCatchBlockNode> blocks) {
        List<Integer> found = new ArrayList<>();
        for (TryCatchBlockNode block : blocks) {
            if (code.get(at).getOpcode() >= 0 && code.indexOf(block.start) <= at && at < code.indexOf(block.end)) {
                found.add(code.indexOf(block.handler));
                if (block.type == null) {
                    break;
                }
            }
        }
        return found;
    }

    private void findLiveLocals() {
        for (boolean changed = true; changed; ) {
            changed = false;
            for (int at = code.size() - 1; at >= 0; at--) {
                BitSet needed = new BitSet();
                for (int next : successors.get(at)) {
                    needed.or(live[next]);
                }
                if (code.get(at) instanceof VarInsnNode variable) {
                    needed.set(variable.var, variable.getOpcode() <= Opcodes.ALOAD);
                } else if (code.get(at) instanceof IincInsnNode increment) {
                    needed.set(increment.var);
                }
                if (canThrow(code.get(at).getOpcode())) {
                    for (int handler : handlers.get(at)) {
                        needed.or(live[handler]);
                    }
                }
                changed |= !needed.equals(live[at]);
                live[at] = needed;
            }
        }
    }

    private static boolean canThrow(int opcode) {
        return opcode == Opcodes.LDC
                || (opcode >= Opcodes.IALOAD && opcode <= Opcodes.SALOAD)
                || (opcode >= Opcodes.IASTORE && opcode <= Opcodes.SASTORE)
                || (opcode >= Opcodes.IDIV && opcode <= Opcodes.DREM)
                || (opcode >= Opcodes.GETSTATIC && opcode <= Opcodes.MULTIANEWARRAY);
    }

    private void findMonitors() {
        Deque<Integer> todo = new ArrayDeque<>(List.of(0));
        monitors.put(0, List.of());
        for (Integer at = todo.poll(); at != null; at = todo.poll()) {
            AbstractInsnNode instruction = code.get(at);
            List<AbstractInsnNode> before = monitorsAt(instruction);
            List<AbstractInsnNode> after = before;
            if (instruction.getOpcode() == Opcodes.MONITORENTER) {
                after = new ArrayList<>(before);
                after.add(instruction);
            } else if (instruction.getOpcode() == Opcodes.MONITOREXIT && !before.isEmpty()) {
                after = before.subList(0, before.size() - 1);
            }
            reach(successors.get(at), after, todo);
            if (canThrow(instruction.getOpcode())) {
                reach(handlers.get(at), before, todo);
            }
        }
    }

    private void reach(List<Integer> targets, List<AbstractInsnNode> held, Deque<Integer> todo) {
        for (int target : targets) {
            if (monitors.putIfAbsent(target, held) == null) {
                todo.add(target);
            }
        }
    }
}
