package dev.reprise.emulator;

import java.lang.instrument.Instrumentation;
import org.jspecify.annotations.Nullable;

/** The entry point of {@code -javaagent:reprise-emulator.jar}. */
public final class EmulatorAgent {
    private EmulatorAgent() {}

    public static void premain(@Nullable String options, Instrumentation instrumentation) {
        // The JVM runs transformers that cannot retransform first, so other agents see the result as JCuda itself.
        instrumentation.addTransformer(new NativesTransformer(), false);
    }
}
