package dev.reprise.gpu;

import dev.reprise.cuda.DriverException;
import java.util.List;

/**
 * A call that copies to or from the host and waits for that keeps all other threads' copies out of the driver, for as long
 * as the kernels before it take. Most programs make one in each step, which would leave a checkpoint a sixth of its speed.
 * So while one is being stored, such a call first waits for those kernels outside the driver.
 */
final class BlockingCalls {
    private static final List<String> CUBLAS_WORDS = List.of("Vector", "Matrix", "dot", "nrm2", "amax", "amin", "asum");
    private static final long LEGACY_STREAM = 0;
    /** Each query contends with the checkpoint's own calls. */
    private static final long POLL_NANOS = 10_000;

    private BlockingCalls() {}

    static boolean includes(String call) {
        if (call.contains("Async")) {
            return false;
        }
        for (String word : call.startsWith("cublas") ? CUBLAS_WORDS : List.<String>of()) {
            if (call.contains(word)) {
                return true;
            }
        }
        return (call.startsWith("cuMemcpy") || call.startsWith("cudaMemcpy")) && !call.endsWith("DtoD");
    }

    /** Ends with the checkpoint at the latest, as the call may be one that would not have waited. */
    static void awaitTurn(CudaState state) {
        try {
            while (state.loans.isHeld()
                    && !state.graphs.isCapturing()
                    && !state.driver().graphs().streamQuery(LEGACY_STREAM)) {
                for (long start = System.nanoTime(); System.nanoTime() - start < POLL_NANOS; ) {
                    Thread.onSpinWait();
                }
            }
        } catch (DriverException reportedByTheCall) {
            // It meets the same failure.
        }
    }
}
