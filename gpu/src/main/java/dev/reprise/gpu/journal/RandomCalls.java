package dev.reprise.gpu.journal;

import dev.reprise.gpu.CudaState;
import dev.reprise.gpu.jcuda.Call;

/**
 * cuRAND's generators. No call reads or sets where one stands: how far a call moves each of its subsequences depends on
 * the kind of generator and of number. So a restore draws all the numbers again, which bounds how many there may be.
 */
final class RandomCalls {
    private static final int MOST_CALLS = 1 << 14;
    private static final long MOST_BYTES = 1L << 38;

    private RandomCalls() {}

    /** Its draws would need scratch memory of another kind. */
    static void createOnHost(CudaState state, Call call) {
        Subject generator = JournalCalls.enter(state, call);
        if (generator != null) {
            refuse(
                    state,
                    generator,
                    "The program holds a generator from curandCreateGeneratorHost, which Reprise cannot save. Destroy it before a checkpoint, or use curandCreateGenerator.");
        }
    }

    /** A seed, an offset or another setting, whose place among the draws matters. */
    static void configure(CudaState state, Call call) {
        if (call.proceed()) {
            keep(state, call, Step.of(call));
        }
    }

    /** A generator's state is in the context in which it is first needed. */
    static void generate(CudaState state, Call call) {
        if (call.proceed()) {
            int size = call.name().endsWith("Double") || call.name().endsWith("LongLong") ? Long.BYTES : Integer.BYTES;
            keep(state, call, call.arity() > 1 ? Step.of(call).intoScratch(call.longAt(2) * size) : Step.of(call));
            Subject generator = JournalCalls.subject(state, call);
            if (generator.context == 0 && generator.creation != null) {
                state.journal.place(generator, call);
            }
        }
    }

    private static void keep(CudaState state, Call call, Step step) {
        synchronized (state) {
            Subject generator = JournalCalls.subject(state, call);
            if (generator.creation == null) {
                return;
            }
            generator.add(step);
            // Last, so that the draws are made again on one stream, and in order.
            Step stream = generator.steps.get(LibraryCalls.STREAM);
            if (stream != null) {
                generator.set(LibraryCalls.STREAM, stream);
            }
            if (generator.scratchWritten > MOST_BYTES || generator.steps.size() > MOST_CALLS) {
                refuse(
                        state,
                        generator,
                        "The program holds a cuRAND generator that has had more than " + MOST_CALLS
                                + " calls or given more than " + (MOST_BYTES >> 30)
                                + " GiB, which a restore would have to"
                                + " draw again. Replace it with a new one now and then, or keep cuRAND's device states in"
                                + " device memory.");
            }
        }
    }

    /** Nothing more is kept of it. */
    private static void refuse(CudaState state, Subject generator, String reason) {
        synchronized (state) {
            generator.orphan();
            state.obstacles.add(generator.handle, reason, reason);
        }
    }
}
