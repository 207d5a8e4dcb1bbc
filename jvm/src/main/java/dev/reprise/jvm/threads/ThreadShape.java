package dev.reprise.jvm.threads;

import dev.reprise.jvm.heap.InstanceShape;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/** A thread's object. One that was running comes back without its JVM thread, until it is started again. */
final class ThreadShape extends InstanceShape {
    private static final Set<String> OF_THE_JVM = Set.of("eetop", "interrupted", "blocker", "nioBlocker");
    private static final int ENDING_MILLIS = 200;

    private final ProgramThreads threads;

    ThreadShape(Class<?> type, ProgramThreads threads) {
        super(type, field -> field.getDeclaringClass() != Thread.class || !OF_THE_JVM.contains(field.getName()));
        this.threads = threads;
    }

    @Override
    public @Nullable String obstacle(Object object) {
        Thread thread = (Thread) object;
        if (ThreadInternals.isVirtual(thread)) {
            return "a virtual thread";
        }
        // One that was already on its way out when the others stopped is soon gone.
        for (int waited = 0; waited < ENDING_MILLIS; waited++) {
            if (!thread.isAlive() || threads.isHeld(thread)) {
                return null;
            }
            LockSupport.parkNanos(TimeUnit.MILLISECONDS.toNanos(1));
        }
        return "the thread \"" + thread.getName() + "\", which belongs to the JDK or to an agent";
    }
}
