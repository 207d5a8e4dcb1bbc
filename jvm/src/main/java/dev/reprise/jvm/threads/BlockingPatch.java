package dev.reprise.jvm.threads;

import dev.reprise.jvm.code.BlockingCalls;
import dev.reprise.jvm.program.JdkPatch;
import java.util.Set;
import net.bytebuddy.utility.OpenedClassReader;
import org.objectweb.asm.ClassVisitor;
import org.objectweb.asm.MethodVisitor;

/** Hooks the places where the JDK parks, unparks or waits on behalf of a program. */
final class BlockingPatch implements JdkPatch {
    private static final Set<String> CLASSES = Set.of(
            "java/io/PipedInputStream",
            "java/io/PipedReader",
            "java/lang/Thread",
            "java/lang/ref/ReferenceQueue",
            "java/util/TimerThread",
            "java/util/concurrent/DelayScheduler",
            "java/util/concurrent/ForkJoinPool",
            "java/util/concurrent/TimeUnit",
            "java/util/concurrent/locks/LockSupport",
            "sun/misc/Unsafe");

    @Override
    public boolean covers(String internalName) {
        return CLASSES.contains(internalName);
    }

    @Override
    public ClassVisitor apply(String internalName, ClassVisitor out) {
        return new ClassVisitor(OpenedClassReader.ASM_API, out) {
            @Override
            public MethodVisitor visitMethod(
                    int access, String name, String descriptor, String signature, String[] exceptions) {
                return new BlockingCalls(super.visitMethod(access, name, descriptor, signature, exceptions));
            }
        };
    }
}
