package dev.reprise.agent.crac;

import static dev.reprise.agent.os.Stderr.LOG;

import java.lang.instrument.ClassFileTransformer;
import java.security.ProtectionDomain;
import org.jspecify.annotations.Nullable;

/** Picks out the two classes of {@code org.crac} that {@link ApiRewriter} changes. */
final class ApiTransformer implements ClassFileTransformer {
    @Override
    public byte @Nullable [] transform(
            @Nullable ClassLoader loader,
            @Nullable String name,
            @Nullable Class<?> redefined,
            @Nullable ProtectionDomain domain,
            byte[] bytes) {
        if (!ApiRewriter.CORE.equals(name) && !ApiRewriter.BEAN.equals(name)) {
            return null;
        }
        try {
            return ApiRewriter.rewrite(bytes);
        } catch (RuntimeException | LinkageError e) {
            // The JVM would swallow it.
            LOG.error("The program's CRaC resources will not be notified. Use org.crac 1.5, or report this.", e);
            return null;
        }
    }
}
