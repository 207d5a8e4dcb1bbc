package dev.reprise.jvm.code;

import static org.objectweb.asm.Opcodes.ALOAD;
import static org.objectweb.asm.Opcodes.ASTORE;
import static org.objectweb.asm.Opcodes.ATHROW;
import static org.objectweb.asm.Opcodes.CHECKCAST;
import static org.objectweb.asm.Opcodes.GETSTATIC;
import static org.objectweb.asm.Opcodes.GOTO;
import static org.objectweb.asm.Opcodes.ICONST_0;
import static org.objectweb.asm.Opcodes.IFEQ;
import static org.objectweb.asm.Opcodes.IFNE;
import static org.objectweb.asm.Opcodes.ILOAD;
import static org.objectweb.asm.Opcodes.INVOKEVIRTUAL;
import static org.objectweb.asm.Opcodes.ISTORE;
import static org.objectweb.asm.Opcodes.MONITOREXIT;
import static org.objectweb.asm.Opcodes.NOP;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Supplier;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.InsnList;
import org.objectweb.asm.tree.InsnNode;
import org.objectweb.asm.tree.JumpInsnNode;
import org.objectweb.asm.tree.LabelNode;
import org.objectweb.asm.tree.LdcInsnNode;
import org.objectweb.asm.tree.LookupSwitchInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;
import org.objectweb.asm.tree.TryCatchBlockNode;
import org.objectweb.asm.tree.TypeInsnNode;
import org.objectweb.asm.tree.VarInsnNode;

/**
 * Adds entries to a method. The method then begins by asking whether it is being resumed, and keeps the answer in a
 * new local. An entry is a chain of legs: each starts at a fork, which is the method's start or the end of a {@link
 * Waypoint}, and jumps to the next waypoint. The last leg loads the saved frame and jumps to the pending call.
 */
final class EntryWriter {
    private static final String METHOD_HANDLE = "java/lang/invoke/MethodHandle";

    /** Where legs start. Its code sits in line, because the verifier lets no unconstructed object jump backward. */
    private static final class Fork {
        final Types types;
        final List<Integer> locks;
        final Map<Integer, InsnList> legs = new TreeMap<>();

        Fork(Types types, List<Integer> locks) {
            this.types = types;
            this.locks = locks;
        }
    }

    private final MethodNode method;
    private final Supplier<InsnList> callSuper;
    private final int entryLocal;
    private final StackMaps maps;
    private final Fork start;
    private final Map<AbstractInsnNode, Fork> forks = new HashMap<>();
    private final Map<AbstractInsnNode, RewrittenCall> originalCalls = new HashMap<>();

    private EntryWriter(MethodCode code, Supplier<InsnList> callSuper) {
        method = code.method();
        this.callSuper = callSuper;
        entryLocal = method.maxLocals;
        maps = new StackMaps(code, entryLocal);
        List<Object> arguments = Types.ofArguments(method.desc, code.isStatic() ? "" : code.owner());
        if (method.name.equals("<init>")) {
            arguments.set(0, Opcodes.UNINITIALIZED_THIS);
        }
        start = new Fork(new Types(arguments, List.of()), List.of());
        code.calls().forEach((name, call) -> originalCalls.put(call, RewrittenCall.plain(name)));
    }

    /**
     * Entries are numbered from 1. Returns each call of the new code as the original call that it stands for.
     *
     * @param callSuper writes a constructor's {@link Hollow} call
     */
    static List<RewrittenCall> write(MethodCode code, int methodId, List<Entry> entries, Supplier<InsnList> callSuper) {
        // Sites are found first, as the analysis goes by positions in the original code.
        for (Entry entry : entries) {
            if (entry.call() != Entry.RETURN) {
                CallSite unused = code.site(entry.call());
            }
        }
        return new EntryWriter(code, callSuper).write(code, methodId, entries);
    }

    private List<RewrittenCall> write(MethodCode code, int methodId, List<Entry> entries) {
        maps.addEntryLocal();
        for (int i = 0; i < entries.size(); i++) {
            Entry entry = entries.get(i);
            if (entry.call() == Entry.RETURN) {
                InsnList leg = new InsnList();
                leg.add(Loads.hook("leave", "()V"));
                leg.add(new InsnNode(Opcodes.RETURN));
                start.legs.put(i + 1, leg);
            } else {
                addEntry(i + 1, entry, code.site(entry.call()));
            }
        }
        if (method.name.equals("<init>")) {
            start.legs.values().forEach(leg -> leg.insert(callSuper.get()));
        }
        forks.forEach((last, fork) -> method.instructions.insert(last, forkCode(fork, new LabelNode())));
        method.instructions.insert(prologue(methodId));

        List<RewrittenCall> calls = new ArrayList<>();
        for (AbstractInsnNode instruction : method.instructions) {
            if (MethodCode.isCall(instruction)) {
                calls.add(originalCalls.getOrDefault(instruction, RewrittenCall.plain(RewrittenCall.ADDED)));
            }
        }
        return calls;
    }

    private InsnList prologue(int methodId) {
        LabelNode original = new LabelNode();
        InsnList out = new InsnList();
        out.add(new InsnNode(ICONST_0));
        out.add(new VarInsnNode(ISTORE, entryLocal));
        out.add(new FieldInsnNode(GETSTATIC, Loads.RESUME, "finished", "Z"));
        out.add(new JumpInsnNode(IFNE, original));
        out.add(new LdcInsnNode(methodId));
        out.add(Loads.hook("enter", "(I)I"));
        out.add(new VarInsnNode(ISTORE, entryLocal));
        out.add(forkCode(start, original));
        return out;
    }

    private void addEntry(int number, Entry entry, CallSite site) {
        Fork fork = start;
        for (Waypoint point : site.waypoints()) {
            fork.legs.put(number, legToWaypoint(fork, point, site));
            List<Integer> locks = new ArrayList<>(fork.locks);
            if (point.lockLocal() != Waypoint.NO_LOCK) {
                locks.add(point.lockLocal());
            }
            fork = forks.computeIfAbsent(point.last(), last -> new Fork(point.after(), locks));
        }
        fork.legs.put(number, legToCall(fork, entry, site));
    }

    private InsnList legToWaypoint(Fork from, Waypoint point, CallSite site) {
        Loads loads = new Loads(site);
        // The locals need only their types here; the last leg gives them their values.
        loads.locals(point.before().locals(), from.locks, false);
        if (point.lockLocal() == Waypoint.NO_LOCK) {
            loads.operands(point.before().stack(), from.types.stack().size());
        } else if (point.lockIsOnStack()) {
            loads.value(point.before().stack().get(0), point.lockLocal());
        } else {
            loads.value(point.before().locals().get(point.lockLocal()), point.lockLocal());
            loads.code().add(new VarInsnNode(ASTORE, point.lockLocal()));
        }
        loads.code().add(new JumpInsnNode(GOTO, maps.labelBefore(point.first(), point.before())));
        return loads.code();
    }

    private InsnList legToCall(Fork from, Entry entry, CallSite site) {
        Loads loads = new Loads(site);
        loads.locals(site.pending().locals(), from.locks, true);
        loads.operands(site.pending().stack(), from.types.stack().size());
        String bypass = entry.bypass();
        LabelNode target;
        if (bypass.isEmpty()) {
            loads.arguments(site.arguments());
            LabelNode loop = CallSite.jumpAfterPoll(site.instruction());
            target = loop != null ? loop : maps.labelBefore(site.instruction(), site.before());
        } else {
            loads.code().add(Loads.hook("callee", "()L" + METHOD_HANDLE + ";"));
            loads.arguments(Types.ofArguments(bypass, ""));
            target = addBypass(entry, site);
        }
        InsnList out = loads.code();
        out.add(new InsnNode(ICONST_0));
        out.add(new VarInsnNode(ISTORE, entryLocal));
        out.add(Loads.hook("leave", "()V"));
        out.add(new JumpInsnNode(GOTO, target));
        return out;
    }

    /** Puts a call through a method handle next to the original, under the same line number and handlers. */
    private LabelNode addBypass(Entry entry, CallSite site) {
        String descriptor = entry.bypass();
        LabelNode bypass = new LabelNode();
        LabelNode after = new LabelNode();
        MethodInsnNode call = new MethodInsnNode(INVOKEVIRTUAL, METHOD_HANDLE, "invokeExact", descriptor, false);
        originalCalls.put(call, new RewrittenCall(entry.call(), true, entry.wrappers()));
        InsnList out = new InsnList();
        out.add(new JumpInsnNode(GOTO, after));
        out.add(maps.target(
                bypass, site.pending().push(List.of(METHOD_HANDLE)).push(Types.ofArguments(descriptor, ""))));
        out.add(call);
        if (site.result().getSort() >= Type.ARRAY) {
            out.add(new TypeInsnNode(CHECKCAST, site.result().getInternalName()));
        }
        out.add(maps.target(after, site.pending().push(Types.of(site.result()))));
        // What follows may have a stack map frame of its own, and one place cannot have two.
        out.add(new InsnNode(NOP));
        method.instructions.insert(site.instruction(), out);
        return bypass;
    }

    private InsnList forkCode(Fork fork, LabelNode original) {
        LookupSwitchInsnNode choice = new LookupSwitchInsnNode(original, null, null);
        LabelNode legs = new LabelNode();
        InsnList out = new InsnList();
        out.add(new VarInsnNode(ILOAD, entryLocal));
        out.add(new JumpInsnNode(IFEQ, original));
        out.add(new VarInsnNode(ILOAD, entryLocal));
        out.add(choice);
        out.add(legs);
        fork.legs.forEach((number, leg) -> {
            LabelNode label = new LabelNode();
            choice.keys.add(number);
            choice.labels.add(label);
            out.add(maps.target(label, fork.types));
            out.add(leg);
        });
        out.add(maps.target(original, fork.types));
        out.add(new InsnNode(NOP));
        if (!fork.locks.isEmpty()) {
            method.tryCatchBlocks.add(0, new TryCatchBlockNode(legs, original, addUnlockingHandler(fork.locks), null));
        }
        return out;
    }

    /** HotSpot compiles no method from which an exception could escape with a monitor held. */
    private LabelNode addUnlockingHandler(List<Integer> locks) {
        List<Object> locals = new ArrayList<>(Collections.nCopies(entryLocal, Opcodes.TOP));
        for (int lock : locks) {
            locals.set(lock, Types.OBJECT);
        }
        LabelNode handler = new LabelNode();
        InsnList out = maps.target(handler, new Types(locals, List.of("java/lang/Throwable")));
        for (int i = locks.size() - 1; i >= 0; i--) {
            out.add(new VarInsnNode(ALOAD, locks.get(i)));
            out.add(new InsnNode(MONITOREXIT));
        }
        out.add(new InsnNode(ATHROW));
        method.instructions.add(out);
        return handler;
    }
}
