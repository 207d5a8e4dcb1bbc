package dev.reprise.gpu.journal;

import dev.reprise.gpu.CudaState;
import dev.reprise.gpu.jcuda.Call;
import java.lang.reflect.Array;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;

/**
 * What a compiler has made of a program. Compiling again would be slow, and would differ with the headers on disk and
 * the library's version. Each output is the array that its query filled, under the query's name.
 */
final class Outputs {
    private static final String SIZE = "Size";
    private static final String LOWERED_NAME = "nvrtcGetLoweredName";

    private Outputs() {}

    /** The answers to save: those from a restore, or else the library's own. */
    static Map<String, Object> of(CudaState state, Subject subject) {
        Step compile = subject.steps.get(CompilerCalls.COMPILE);
        if (compile == null || subject.isDormant || !subject.answers.isEmpty()) {
            return subject.answers;
        }
        Map<String, Object> answers = new HashMap<>();
        Object program = compile.argument(0);
        // Versions differ in their outputs, but each has a query for its size.
        for (Method query : compile.owner.getDeclaredMethods()) {
            if (Modifier.isPublic(query.getModifiers()) && query.getName().endsWith(SIZE)) {
                read(state, compile.owner, query.getName(), program, answers);
            }
        }
        for (Step step : subject.steps.values()) {
            if (compile.code == 0 && step.name.equals("nvrtcAddNameExpression")) {
                String[] name = new String[1];
                if (state.call(step.owner, LOWERED_NAME, program, step.argument(1), name)
                        .proceed()) {
                    answers.put(LOWERED_NAME + step.argument(1), name);
                }
            }
        }
        return answers;
    }

    /** Answers a query, unless its answer was not kept or it has no room for it, which is for JCuda to report. */
    static boolean answer(Subject subject, Call call) {
        Object kept = subject.answers.get(call.arity() > 2 ? call.name() + call.optional(1) : call.name());
        Object target = call.optional(call.arity() - 1);
        if (kept == null || target == null || Array.getLength(target) < Math.min(1, Array.getLength(kept))) {
            return false;
        }
        System.arraycopy(kept, 0, target, 0, Math.min(Array.getLength(kept), Array.getLength(target)));
        call.answer(0);
        return true;
    }

    private static void read(
            CudaState state, Class<?> owner, String sizeQuery, Object program, Map<String, Object> answers) {
        long[] size = new long[1];
        if (!state.call(owner, sizeQuery, program, size).proceed()) {
            return;
        }
        answers.put(sizeQuery, size);
        String query = sizeQuery.substring(0, sizeQuery.length() - SIZE.length());
        boolean isText = query.equals("nvrtcGetPTX") || query.equals("nvrtcGetProgramLog");
        if (isText && size[0] == 0) {
            // JCuda would make a string of a buffer that nothing has written to.
            return;
        }
        // The size of the PTX compiler's logs leaves out their last byte, a zero.
        int bytes = Math.toIntExact(size[0]) + (query.endsWith("Log") ? 1 : 0);
        // JCuda checks no length, so an output of size 0 gets room for a zero all the same.
        Object output = isText ? new String[1] : new byte[bytes + 1];
        if (state.call(owner, query, program, output).proceed()) {
            answers.put(query, output instanceof byte[] padded ? Arrays.copyOf(padded, bytes) : output);
        }
    }
}
