package dev.reprise.gpu.jcuda;

import java.lang.instrument.ClassFileTransformer;
import java.lang.instrument.Instrumentation;
import java.security.ProtectionDomain;
import org.jspecify.annotations.Nullable;

/** Rewrites JCuda's classes that have native methods, in whichever loader they appear. */
public final class Transformer implements ClassFileTransformer {
    private final Policy policy;

    /** What the rewriting needs to know, and has to report. */
    public interface Policy {
        /** Whether a call may go straight to its native method, once its handle arguments are real. */
        boolean isDirect(String call);

        /** Whether the calls of this class return codes, of which one says that device memory ran out. */
        boolean mayLackMemory(String className);

        /** Whether a call copies to or from the host, and waits for that. */
        boolean isBlocking(String call);

        /** Some or all calls of this class go unseen. */
        void missed(String className, String reason);
    }

    private Transformer(Policy policy) {
        this.policy = policy;
    }

    public static void install(Instrumentation instrumentation, Policy policy) {
        instrumentation.addTransformer(new Transformer(policy), true);
        for (Class<?> loaded : instrumentation.getAllLoadedClasses()) {
            if (Bindings.hasNatives(loaded.getName())) {
                policy.missed(loaded.getName(), "it was loaded before Reprise started");
            }
        }
    }

    @Override
    public byte @Nullable [] transform(
            @Nullable ClassLoader loader,
            @Nullable String name,
            @Nullable Class<?> redefined,
            @Nullable ProtectionDomain domain,
            byte[] bytes) {
        if (name == null || !name.startsWith("jcuda/")) {
            return null;
        }
        String className = name.replace('/', '.');
        try {
            return Bindings.hasNatives(className) ? Rewriter.rewrite(name, bytes, policy) : null;
        } catch (RuntimeException | LinkageError e) {
            // The JVM would swallow it.
            policy.missed(className, "rewriting it failed with " + e);
            return null;
        }
    }
}
