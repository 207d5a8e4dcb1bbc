package dev.reprise.gpu.graphs;

import dev.reprise.cuda.DriverException;
import dev.reprise.gpu.CudaState;
import dev.reprise.gpu.jcuda.Call;
import dev.reprise.gpu.jcuda.Fields;
import dev.reprise.replay.Entry;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.Proxy;
import org.jspecify.annotations.Nullable;

/** Follows the calls after which the program is not at a safe point for a while. */
final class CaptureCalls {
    private CaptureCalls() {}

    static void begin(CudaState state, Call call) {
        if (call.proceed()) {
            long stream = call.handleAt(0);
            synchronized (state) {
                long context =
                        state.log.resource(stream) instanceof Entry.Stream s ? s.owner() : state.currentContext();
                state.graphs.captures.begun(stream, context);
            }
        }
    }

    static void end(CudaState state, Call call) {
        long stream = call.handleAt(0);
        Captures.Open capture = state.graphs.captures.of(stream);
        boolean hasGraph = call.proceed();
        // Some errors end the capture, and others leave it open.
        if (capture != null && (hasGraph || !state.graphs.isCapturing(stream))) {
            state.graphs.captures.ended(stream, capture);
        }
        if (hasGraph) {
            synchronized (state) {
                state.graphs.model().add(call.handleAt(1), capture == null ? 0 : capture.context);
            }
        }
    }

    static void exchangeMode(CudaState state, Call call) {
        state.graphs.hasThreadModes = true;
        call.proceed();
    }

    static void waitForValue(CudaState state, Call call) {
        if (call.proceed()) {
            state.graphs.hasWaitedForValue = true;
            state.graphs.watchBacklog();
        }
    }

    static void addCallback(CudaState state, Call call) {
        queue(state, call, call.isDriver() ? "jcuda.driver.CUstreamCallback" : "jcuda.runtime.cudaStreamCallback");
    }

    static void launchHostFunction(CudaState state, Call call) {
        String type = call.isDriver() ? "jcuda.driver.CUhostFn" : "jcuda.runtime.cudaHostFn";
        long stream = call.handleAt(0);
        if (call.optional(1) == null || !state.graphs.isCapturing(stream)) {
            queue(state, call, type);
            return;
        }
        long id = state.graphs
                .hostFunctions()
                .add(Fields.load(call.owner(), type), call.optional(1), call.optional(2))
                .id;
        try {
            state.driver().graphs().launchHostFunc(state.handles.real(stream), id);
            call.answer(0);
        } catch (DriverException e) {
            call.answer(e.code());
        }
    }

    /** Makes the call with a callback that tells when the program's is running. */
    private static void queue(CudaState state, Call call, String typeName) {
        Object function = call.optional(1);
        if (function == null) {
            call.proceed();
            return;
        }
        Callbacks callbacks = state.graphs.callbacks;
        long thread = Thread.currentThread().getId();
        InvocationHandler handler = (proxy, method, given) -> {
            if (given.length > 1) {
                // JCuda passes on the stream object that it was given, which after a restore is a copy.
                given[0] = call.optional(0);
            }
            try {
                callbacks.run(method, function, given);
            } finally {
                callbacks.count(thread, -1);
            }
            return null;
        };
        Class<?> type = Fields.load(call.owner(), typeName);
        @Nullable Object[] arguments = GraphCalls.arguments(call);
        arguments[1] = Proxy.newProxyInstance(type.getClassLoader(), new Class<?>[] {type}, handler);
        state.graphs.watchBacklog();
        if (GraphCalls.proceedWith(state, call, arguments)) {
            callbacks.count(thread, 1);
        }
    }
}
