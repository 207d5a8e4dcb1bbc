package dev.reprise.emulator.device;

import dev.reprise.emulator.base.Result;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The calls that begin and end stream captures, and the calls that these forbid. */
public final class Captures {
    private static final int GLOBAL = 0;
    private static final int THREAD_LOCAL = 1;
    private static final int RELAXED = 2;

    private final Machine machine;
    private final List<Capture> open = new ArrayList<>();
    private final Map<Long, Integer> threadModes = new HashMap<>();

    Captures(Machine machine) {
        this.machine = machine;
    }

    public void begin(long handle, int mode) {
        synchronized (machine) {
            Stream stream = machine.streams.get(handle);
            Result.INVALID_VALUE.unless(mode >= GLOBAL && mode <= RELAXED, "no such capture mode");
            Result.STREAM_CAPTURE_UNSUPPORTED.unless(stream != stream.context().legacy, "it is the default stream");
            Result.ILLEGAL_STATE.unless(stream.capture == null, "the stream is being captured already");
            open.add(new Capture(stream, mode));
        }
    }

    public long end(long handle) {
        synchronized (machine) {
            Stream stream = machine.streams.get(handle);
            Capture capture = stream.capture;
            if (capture == null) {
                throw Result.ILLEGAL_STATE.because("the stream is not being captured");
            } else if (capture.origin != stream) {
                throw capture.invalidate(Result.STREAM_CAPTURE_UNMATCHED, "the capture began in another stream");
            }
            capture.close();
            open.remove(capture);
            Result.STREAM_CAPTURE_WRONG_THREAD.unless(
                    capture.mode == RELAXED || capture.thread == Contexts.thread(), "another thread began the capture");
            capture.requireValid();
            Result.STREAM_CAPTURE_UNJOINED.unless(capture.isJoined(), "a stream has not been joined");
            return machine.graphs.publish(capture.graph);
        }
    }

    /** A {@code CUstreamCaptureStatus}. */
    public int status(long handle) {
        synchronized (machine) {
            Stream stream = machine.streams.get(handle);
            Result.STREAM_CAPTURE_IMPLICIT.unless(
                    stream.implicitCapture() == null, "a blocking stream is being captured");
            return stream.capture == null ? 0 : stream.capture.isInvalid ? 2 : 1;
        }
    }

    /** The driver takes any number for a mode. */
    public int exchangeMode(int mode) {
        synchronized (machine) {
            Integer before =
                    mode == GLOBAL ? threadModes.remove(Contexts.thread()) : threadModes.put(Contexts.thread(), mode);
            return before == null ? GLOBAL : before;
        }
    }

    /** For a call that allocates, frees, waits or queries, which the captures' modes and this thread's may forbid. */
    void requireNone() {
        open.removeIf(capture ->
                !capture.isOpen() || !capture.origin.context().streams.contains(capture.origin));
        int own = threadModes.getOrDefault(Contexts.thread(), GLOBAL);
        for (Capture capture : open) {
            if (own != RELAXED
                    && (capture.thread == Contexts.thread()
                            ? capture.mode != RELAXED
                            : capture.mode == GLOBAL && own != THREAD_LOCAL)) {
                throw capture.invalidate(Result.STREAM_CAPTURE_UNSUPPORTED, "a stream is being captured");
            }
        }
    }
}
