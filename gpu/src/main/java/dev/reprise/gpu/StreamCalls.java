package dev.reprise.gpu;

import dev.reprise.gpu.jcuda.Call;
import dev.reprise.replay.Entry.Event;
import dev.reprise.replay.Entry.Recorded;
import dev.reprise.replay.Entry.Stream;
import dev.reprise.replay.EventTimes;

/** Follows the calls that make streams and events, and keeps the times of events. */
final class StreamCalls {
    private StreamCalls() {}

    static void createStream(CudaState state, Call call) {
        long stream = call.create();
        if (stream != 0) {
            int priority = call.arity() > 2 ? call.intAt(2) : 0;
            state.record(call, new Stream(stream, state.contextOf(call), flags(call), priority));
        }
    }

    static void destroyStream(CudaState state, Call call) {
        state.graphs.destroying(call.handleAt(0));
        state.destroy(call);
    }

    static void createEvent(CudaState state, Call call) {
        long event = call.create();
        if (event != 0) {
            state.record(call, new Event(event, state.contextOf(call), flags(call)));
        }
    }

    static void recordEvent(CudaState state, Call call) {
        if (call.proceed() && state.graphs.isRecordedAtOnce(call)) {
            state.record(call, new Recorded(call.handleAt(0), 0));
        }
    }

    static void elapsedTime(CudaState state, Call call) {
        if (call.proceed()) {
            float[] millis = (float[]) call.argument(0);
            synchronized (state) {
                state.graphs.refreshTimes(call.handleAt(1), call.handleAt(2));
                millis[0] = (float) EventTimes.elapsed(state.log, call.handleAt(1), call.handleAt(2), millis[0]);
            }
        }
    }

    private static int flags(Call call) {
        return call.arity() > 1 ? call.intAt(1) : 0;
    }
}
