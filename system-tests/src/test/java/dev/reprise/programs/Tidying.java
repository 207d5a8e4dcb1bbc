package dev.reprise.programs;

import static jcuda.runtime.JCuda.cudaFree;
import static jcuda.runtime.JCuda.cudaMalloc;

import java.lang.ref.Cleaner;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;
import jcuda.Pointer;
import jcuda.runtime.JCuda;

/** Leaves its device memory to a cleaner and to finalisers, which are slow, so that both are at work when it is held. */
public final class Tidying {
    private static final int EACH = 200;
    private static final Cleaner CLEANER = Cleaner.create();
    private static final AtomicInteger freed = new AtomicInteger();

    private static final class Tensor {
        private final Pointer memory = allocate();

        @Override
        @SuppressWarnings({"deprecation", "removal", "Finalize"}) // As programs have it.
        protected void finalize() {
            free(memory);
        }
    }

    private Tidying() {}

    public static void main(String[] args) throws InterruptedException {
        JCuda.setExceptionsEnabled(true);
        for (int i = 0; i < EACH; i++) {
            Pointer memory = allocate();
            CLEANER.register(new Tensor(), () -> {});
            CLEANER.register(new Object(), () -> free(memory));
        }
        System.gc();
        Steps.print("dropped");
        for (int tries = 0; freed.get() < 2 * EACH && tries < 300; tries++) {
            System.gc();
            Thread.sleep(100);
        }
        System.out.println("freed " + freed);
    }

    private static Pointer allocate() {
        Pointer memory = new Pointer();
        cudaMalloc(memory, 1 << 10);
        return memory;
    }

    private static void free(Pointer memory) {
        cudaFree(memory);
        LockSupport.parkNanos(TimeUnit.MILLISECONDS.toNanos(10));
        freed.incrementAndGet();
    }
}
