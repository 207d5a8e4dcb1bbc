package dev.reprise.jvm.code;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import net.bytebuddy.utility.OpenedClassReader;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassVisitor;
import org.objectweb.asm.Label;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.commons.AnalyzerAdapter;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.FrameNode;
import org.objectweb.asm.tree.InvokeDynamicInsnNode;
import org.objectweb.asm.tree.LabelNode;
import org.objectweb.asm.tree.LocalVariableNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;
import org.objectweb.asm.tree.VarInsnNode;

/** A method's original bytecode, with its safe points. Its calls are named by their ordinals, which retransformation does not shift. */
public final class MethodCode {
    private final String owner;
    private final MethodNode method;
    private final Flow flow;
    /** In order, by what {@link Entry#call} names them. */
    private final Map<Integer, AbstractInsnNode> calls = new LinkedHashMap<>();

    private final Map<AbstractInsnNode, Types> typesBefore = new HashMap<>();
    private final Map<Label, LabelNode> labels = new HashMap<>();
    private final Map<Integer, CallSite> sites = new HashMap<>();
    private final long fingerprint;

    /**
     * @param method read with its frames expanded
     * @param polls those to add if they are missing, as a later release may place them otherwise
     */
    MethodCode(String owner, MethodNode method, Set<Integer> polls) {
        this.owner = owner;
        this.method = method;
        int ordinal = 0;
        int index = 0;
        for (AbstractInsnNode instruction : method.instructions.toArray()) {
            if (isPoll(instruction)) {
                calls.put(-1 - index, instruction);
            } else if (instruction.getOpcode() >= 0) {
                if (polls.contains(-1 - index) && !calls.containsKey(-1 - index)) {
                    AbstractInsnNode poll =
                            new MethodInsnNode(Opcodes.INVOKESTATIC, SafePoints.HOOK, SafePoints.POLL, "()V", false);
                    method.instructions.insertBefore(instruction, poll);
                    calls.put(-1 - index, poll);
                }
                if (isCall(instruction)) {
                    calls.put(ordinal++, instruction);
                } else if (instruction.getOpcode() == Opcodes.NEW) {
                    method.instructions.insertBefore(instruction, new LabelNode());
                }
                index++;
            }
        }
        flow = new Flow(method);
        fingerprint = findFingerprint();
        findTypes();
    }

    public static MethodCode read(byte[] classBytes, String name, String descriptor, ClassLoader loader) {
        ClassReader reader = OpenedClassReader.of(classBytes, true);
        List<MethodNode> found = new ArrayList<>();
        ClassVisitor finder = new ClassVisitor(OpenedClassReader.ASM_API) {
            @Override
            public @Nullable MethodVisitor visitMethod(
                    int access, String itsName, String itsDescriptor, String signature, String[] exceptions) {
                if (!itsName.equals(name) || !itsDescriptor.equals(descriptor)) {
                    return null;
                }
                found.add(new MethodNode(access, name, descriptor, signature, exceptions));
                return found.get(0);
            }
        };
        reader.accept(finder, ClassReader.EXPAND_FRAMES);
        if (found.isEmpty()) {
            throw new Unresumable("in a method that its class file lacks");
        }
        return new MethodCode(
                reader.getClassName(), OldCode.withStackMap(reader.getClassName(), found.get(0), loader), Set.of());
    }

    public boolean isStatic() {
        return (method.access & Opcodes.ACC_STATIC) != 0;
    }

    public boolean isSynchronized() {
        return (method.access & Opcodes.ACC_SYNCHRONIZED) != 0;
    }

    /** Whether local 0 holds the receiver throughout, as it does in all code from javac. */
    public boolean keepsReceiver() {
        for (AbstractInsnNode instruction : method.instructions) {
            if (instruction instanceof VarInsnNode variable
                    && variable.var == 0
                    && variable.getOpcode() > Opcodes.ALOAD) {
                return false;
            }
        }
        return true;
    }

    /** The calls in order, polls included, by what {@link Entry#call} names them. */
    public List<Integer> callNames() {
        return List.copyOf(calls.keySet());
    }

    /** Differs if the instructions do, as they may in a later update of the JDK. */
    public long fingerprint() {
        return fingerprint;
    }

    /** The slots of an interpreted frame. */
    public int frameSlots() {
        return method.maxLocals + method.maxStack;
    }

    public CallSite site(int ordinal) {
        return sites.computeIfAbsent(ordinal, this::findSite);
    }

    /** A local's name at a call, if the class was compiled with names. */
    public String localName(int local, int ordinal) {
        int at = method.instructions.indexOf(calls.get(ordinal));
        for (LocalVariableNode variable :
                Objects.requireNonNullElse(method.localVariables, List.<LocalVariableNode>of())) {
            if (variable.index == local
                    && method.instructions.indexOf(variable.start) < at
                    && at < method.instructions.indexOf(variable.end)) {
                return variable.name;
            }
        }
        return "#" + local;
    }

    String owner() {
        return owner;
    }

    MethodNode method() {
        return method;
    }

    LabelNode nodeOf(Label label) {
        return Objects.requireNonNull(labels.get(label));
    }

    Map<Integer, AbstractInsnNode> calls() {
        return calls;
    }

    static boolean isCall(AbstractInsnNode instruction) {
        return instruction instanceof MethodInsnNode || instruction instanceof InvokeDynamicInsnNode;
    }

    private static boolean isPoll(AbstractInsnNode instruction) {
        return instruction instanceof MethodInsnNode call && call.owner.equals(SafePoints.HOOK);
    }

    private CallSite findSite(int name) {
        if (!(calls.get(name) instanceof MethodInsnNode call)) {
            throw new Unresumable("inside an invokedynamic call");
        }
        Types before = typesAt(call);
        Types pending = before.pop(CallSite.argumentSlots(call));
        if (call.name.equals("<init>")) {
            Object made = before.stack().get(pending.stack().size());
            pending = pending.replace(made, made instanceof Label ? call.owner : owner);
        }
        List<Waypoint> waypoints = monitorsAndLoopsAt(call);
        Object below = Opcodes.TOP;
        for (int slot = 0; slot < pending.stack().size(); slot++) {
            Object type = pending.stack().get(slot);
            if (type instanceof Label label && !label.equals(below)) {
                waypoints.add(newWaypoint(label, slot, call));
            }
            below = type;
        }
        for (Object local : pending.locals()) {
            if (local instanceof Label) {
                throw new Unresumable("among the arguments of a constructor, in a try or synchronized block");
            } else if (Opcodes.UNINITIALIZED_THIS.equals(local)) {
                throw new Unresumable("in a constructor that has not yet called its superclass's");
            }
        }
        BitSet live = (BitSet) flow.liveBefore(call).clone();
        // Whoever called a constructor may have no other reference to the object.
        live.set(0, live.get(0) || method.name.equals("<init>"));
        return new CallSite(call, before, pending, live, waypoints);
    }

    private List<Waypoint> monitorsAndLoopsAt(MethodInsnNode call) {
        List<Waypoint> waypoints = new ArrayList<>();
        List<AbstractInsnNode> monitors = flow.monitorsAt(call);
        List<AbstractInsnNode> loops = flow.loopsAt(call);
        for (AbstractInsnNode node = CallSite.jumpAfterPoll(call); node != null; node = node.getNext()) {
            if (node.getOpcode() >= 0) {
                loops.remove(node);
                break;
            }
        }
        for (int held = 0; held <= monitors.size(); held++) {
            Waypoint monitor = held < monitors.size() ? monitorWaypoint(monitors.get(held)) : null;
            for (AbstractInsnNode start : loops) {
                if (flow.monitorsAt(start).equals(monitors.subList(0, held))
                        && (monitor == null
                                || method.instructions.indexOf(start) < method.instructions.indexOf(monitor.first()))) {
                    addLoopWaypoint(start, waypoints);
                }
            }
            if (monitor != null) {
                waypoints.add(monitor);
            }
        }
        return waypoints;
    }

    /** Java's compilers write {@code dup, astore, monitorenter}; Kotlin's {@code aload, monitorenter}. */
    private Waypoint monitorWaypoint(AbstractInsnNode enter) {
        Types atEnter = typesAt(enter);
        if (atEnter.stack().size() == 1 && previous(enter) instanceof VarInsnNode lock) {
            if (lock.getOpcode() == Opcodes.ALOAD) {
                return new Waypoint(lock, enter, typesAt(lock), atEnter.pop(1), lock.var, false);
            }
            AbstractInsnNode dup = previous(lock);
            if (dup != null && dup.getOpcode() == Opcodes.DUP) {
                return new Waypoint(dup, enter, typesAt(dup), atEnter.pop(1), lock.var, true);
            }
        }
        throw new Unresumable("in a synchronized block of a form that no known compiler writes");
    }

    /** It is only for speed, so an unusual loop does without. The stack map names a {@code new} by its place. */
    private void addLoopWaypoint(AbstractInsnNode start, List<Waypoint> waypoints) {
        Types types = typesBefore.get(start);
        if (types != null
                && types.stack().isEmpty()
                && start.getOpcode() != Opcodes.NEW
                && start.getPrevious() instanceof FrameNode frame
                && types.locals().stream()
                        .noneMatch(type -> type instanceof Label || Opcodes.UNINITIALIZED_THIS.equals(type))) {
            waypoints.add(new Waypoint(start, frame, types, types, Waypoint.NO_LOCK, false));
        }
    }

    private Waypoint newWaypoint(Label label, int slot, AbstractInsnNode call) {
        AbstractInsnNode creation = nodeOf(label);
        while (creation.getOpcode() != Opcodes.NEW) {
            creation = creation.getNext();
        }
        Types before = typesAt(creation);
        if (before.stack().size() != slot
                || method.instructions.indexOf(creation) > method.instructions.indexOf(call)
                || !flow.monitorsAt(creation).equals(flow.monitorsAt(call))) {
            throw new Unresumable("among the arguments of a constructor, in a form that no known compiler writes");
        }
        return new Waypoint(creation, creation, before, before.push(List.of(label)), Waypoint.NO_LOCK, false);
    }

    private static @Nullable AbstractInsnNode previous(AbstractInsnNode instruction) {
        AbstractInsnNode node = instruction.getPrevious();
        while (node != null && node.getOpcode() < 0) {
            node = node.getPrevious();
        }
        return node;
    }

    private Types typesAt(AbstractInsnNode instruction) {
        Types types = typesBefore.get(instruction);
        if (types == null) {
            throw new Unresumable("in code that its stack map does not cover");
        }
        return types;
    }

    private void findTypes() {
        AnalyzerAdapter analyser = new AnalyzerAdapter(owner, method.access, method.name, method.desc, null);
        for (AbstractInsnNode instruction : method.instructions) {
            int opcode = instruction.getOpcode();
            if (instruction instanceof LabelNode label) {
                labels.put(label.getLabel(), label);
            } else if (opcode >= 0 && analyser.locals != null) {
                typesBefore.put(instruction, new Types(List.copyOf(analyser.locals), List.copyOf(analyser.stack)));
            }
            instruction.accept(analyser);
        }
    }

    private long findFingerprint() {
        long hash = 0;
        for (AbstractInsnNode instruction : method.instructions) {
            int operand = 0;
            if (instruction instanceof VarInsnNode variable) {
                operand = variable.var;
            } else if (instruction instanceof MethodInsnNode call) {
                operand = call.name.hashCode();
            } else if (instruction instanceof FieldInsnNode field) {
                operand = field.name.hashCode();
            }
            if (instruction.getOpcode() >= 0 && !isPoll(instruction)) {
                // A hook takes the place of some calls, under the same name.
                hash = (hash * 1_000_003 + (isCall(instruction) ? 0 : instruction.getOpcode())) * 1_000_003 + operand;
            }
        }
        return hash;
    }
}
