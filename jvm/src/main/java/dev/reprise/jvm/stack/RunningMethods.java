package dev.reprise.jvm.stack;

import dev.reprise.jvm.code.MethodCode;
import dev.reprise.jvm.code.RawCode;
import dev.reprise.jvm.code.RewrittenCall;
import dev.reprise.jvm.code.SafePoints;
import dev.reprise.jvm.code.Unresumable;
import dev.reprise.jvm.program.Program;
import dev.reprise.jvm.vm.Jvmti;
import dev.reprise.jvm.vm.LiveFrame;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import net.bytebuddy.utility.OpenedClassReader;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassVisitor;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;

/** Maps a frame's position in the code that the JVM runs to a call of the original method. */
final class RunningMethods {
    private final Program program;
    private final Jvmti jvmti;
    private final Function<MethodName, @Nullable List<RewrittenCall>> rewrittenCalls;
    private final Map<String, MethodCode> originals = new HashMap<>();
    private final Map<String, List<Integer>> callIndexes = new HashMap<>();

    RunningMethods(Program program, Jvmti jvmti, Function<MethodName, @Nullable List<RewrittenCall>> rewrittenCalls) {
        this.program = program;
        this.jvmti = jvmti;
        this.rewrittenCalls = rewrittenCalls;
    }

    /** Another agent may have retransformed a class since the last checkpoint. */
    void forgetRunningCode() {
        callIndexes.clear();
    }

    MethodCode original(Class<?> owner, MethodName method) {
        return originals.computeIfAbsent(
                method.key(),
                key -> MethodCode.read(
                        program.hasSafePoints(owner)
                                ? SafePoints.addTo(program.bytecode(owner))
                                : program.bytecode(owner),
                        method.name(),
                        method.descriptor(),
                        program.loader()));
    }

    /** Analyses the methods of a name ahead of their use. A stack trace does not tell overloads apart. */
    void prepare(Class<?> owner, String name) {
        ClassVisitor finder = new ClassVisitor(OpenedClassReader.ASM_API) {
            @Override
            public @Nullable MethodVisitor visitMethod(
                    int access, String itsName, String descriptor, String signature, String[] exceptions) {
                if (itsName.equals(name) && (access & (Opcodes.ACC_NATIVE | Opcodes.ACC_ABSTRACT)) == 0) {
                    MethodCode unused = original(owner, new MethodName(owner.getName(), name, descriptor));
                }
                return null;
            }
        };
        OpenedClassReader.of(program.bytecode(owner), true).accept(finder, ClassReader.SKIP_CODE);
    }

    RewrittenCall pendingCall(LiveFrame frame, MethodName method) {
        MethodCode original = original(frame.owner(), method);
        List<Integer> indexes = callIndexes.computeIfAbsent(
                method.key(),
                key -> RawCode.callIndexes(
                        jvmti.bytecodes(frame.owner(), method.name(), method.descriptor(), original.isStatic())));
        List<RewrittenCall> rewritten = rewrittenCalls.apply(method);
        List<Integer> names = original.callNames();
        if (indexes.size() != (rewritten == null ? names.size() : rewritten.size())) {
            throw new Unresumable("in a method that another agent has rewritten");
        }
        int ordinal = indexes.indexOf(frame.where().getByteCodeIndex());
        RewrittenCall call = ordinal < 0
                ? null
                : rewritten == null ? RewrittenCall.plain(names.get(ordinal)) : rewritten.get(ordinal);
        if (call == null || !names.contains(call.original())) {
            throw new Unresumable("in code that the JVM itself has called");
        }
        return call;
    }
}
