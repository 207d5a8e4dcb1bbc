package dev.reprise.gpu.memory;

import org.jspecify.annotations.Nullable;

/** How far up a restore has mapped a heap. Each mapping takes 40 µs whatever its size, so filling does not wait for all. */
final class Front {
    private volatile long reached = Long.MAX_VALUE;
    private @Nullable RuntimeException failure;

    synchronized void moveTo(long address) {
        reached = address;
        notifyAll();
    }

    synchronized void fail(RuntimeException cause) {
        failure = cause;
        notifyAll();
    }

    /** Returns once all below this address is mapped, or throws why it never will be. */
    void await(long end) {
        if (end <= reached) {
            return;
        }
        synchronized (this) {
            while (end > reached) {
                if (failure != null) {
                    throw failure;
                }
                try {
                    wait();
                } catch (InterruptedException e) {
                    throw new IllegalStateException("Nothing interrupts a restore's workers", e);
                }
            }
        }
    }
}
