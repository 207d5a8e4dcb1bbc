package dev.reprise.gpu.journal;

import dev.reprise.gpu.CudaState;
import dev.reprise.gpu.jcuda.Call;
import dev.reprise.gpu.jcuda.Fields;
import dev.reprise.gpu.jcuda.NativeObjects;

/** The routines of cuSPARSE that change a sparse matrix's descriptor. */
final class SparseCalls {
    /** Where {@code cusparseCreateCsr} and its like take the number of entries. The three arrays follow. */
    private static final int ENTRIES = 3;

    private SparseCalls() {}

    static void setAttribute(CudaState state, Call call) {
        JournalCalls.spoil(state, call, 0);
    }

    static void prepareProduct(CudaState state, Call call) {
        JournalCalls.spoil(state, call, 4);
    }

    static void prepareSampledProduct(CudaState state, Call call) {
        JournalCalls.spoil(state, call, 7);
    }

    /** Counts the entries of its result, the last sparse matrix among its arguments, which has no room for them yet. */
    static void count(CudaState state, Call call) {
        if (call.proceed()) {
            long matrix = call.handleAt(result(call));
            state.obstacles.add(
                    matrix,
                    unfinished(matrix),
                    "The program is between " + call.name() + " and the call that fills its result. Take the"
                            + " checkpoint again later.");
        }
    }

    /** Fills that result, which can then be created as it is now. */
    static void fill(CudaState state, Call call) {
        if (!call.proceed()) {
            return;
        }
        long matrix = call.handleAt(result(call));
        Object descriptor = Fields.create(call.owner(), "jcuda.jcusparse.cusparseConstSpMatDescr");
        NativeObjects.set(descriptor, matrix);
        long[] entries = new long[1];
        Call size = state.call(call.owner(), "cusparseSpMatGetSize", descriptor, new long[1], new long[1], entries);
        synchronized (state) {
            Subject subject = state.journal.changedBy(call, matrix);
            Step creation = subject.creation;
            if (creation != null && size.proceed()) {
                subject.creation = creation.name.endsWith("Ell") ? creation : resized(subject, creation, entries[0]);
                state.obstacles.lift(unfinished(matrix));
            }
        }
    }

    private static Step resized(Subject matrix, Step creation, long entries) {
        Step resized = creation.with(ENTRIES, entries);
        for (Step step : matrix.steps.values()) {
            if (step.name.endsWith("SetPointers")) {
                for (int i = 1; i < step.arguments.length; i++) {
                    resized = resized.with(ENTRIES + i, step.arguments[i]);
                }
            }
        }
        return resized;
    }

    private static int result(Call call) {
        int index = call.arity() - 1;
        while (call.optional(index) == null
                || Fields.ancestor(call.argument(index).getClass(), "jcuda.jcusparse.cusparseSpMatDescr") == null) {
            index--;
        }
        return index;
    }

    private static String unfinished(long matrix) {
        return "unfinished matrix " + matrix;
    }
}
