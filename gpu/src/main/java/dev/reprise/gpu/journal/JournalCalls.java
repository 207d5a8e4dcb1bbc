package dev.reprise.gpu.journal;

import dev.reprise.gpu.CudaState;
import dev.reprise.gpu.jcuda.Call;
import dev.reprise.gpu.jcuda.NativeObjects;
import org.jspecify.annotations.Nullable;

/** The handlers that fit any library. Each is about the call's first handle. */
final class JournalCalls {
    private JournalCalls() {}

    /** Creates something that lives on the host alone. */
    static void create(CudaState state, Call call) {
        Subject unused = enter(state, call);
    }

    /** Creates something in the thread's context. */
    static void createInContext(CudaState state, Call call) {
        Subject subject = enter(state, call);
        if (subject != null) {
            state.journal.place(subject, call);
        }
    }

    /** Sets a property, in place of the earlier call of the same name. */
    static void set(CudaState state, Call call) {
        if (call.proceed()) {
            keep(state, call, call.name(), Step.of(call));
        }
    }

    /** Adds to what the earlier calls did. */
    static void add(CudaState state, Call call) {
        if (wake(state, call) && call.proceed()) {
            append(state, call, Step.of(call));
        }
    }

    /** Changes nothing, but may meet a dormant handle. */
    static void use(CudaState state, Call call) {
        if (wake(state, call)) {
            call.proceed();
        }
    }

    static void destroy(CudaState state, Call call) {
        synchronized (state) {
            Subject subject = state.journal.find(call.handleAt(0));
            if (subject == null) {
                call.proceed();
            } else if (!subject.isDormant) {
                state.destroy(call);
            } else {
                state.journal.ended(subject.handle);
                state.handles.remove(subject.handle);
                call.answer(0);
            }
        }
    }

    /** Leaves state in the handle that no call can put back. */
    static void spoil(CudaState state, Call call, int index) {
        if (call.proceed()) {
            String reason = "The program holds a handle that " + call.name() + " has changed in a way that Reprise"
                    + " cannot save. Destroy it before a checkpoint, or do without that call.";
            state.obstacles.add(call.handleAt(index), call.name(), reason);
        }
    }

    /** Proceeds with a call that creates a handle, and returns its subject if it did. */
    static @Nullable Subject enter(CudaState state, Call call) {
        int index = call.subjectIndex();
        // Beforehand, as some inputs are outputs too.
        Step creation = new Step(call.owner(), call.name(), call.copyArguments());
        long handle = call.create(index);
        if (handle == 0) {
            return null;
        }
        Subject subject = new Subject(handle, 0, creation);
        state.journal.add(subject);
        return subject;
    }

    static void keep(CudaState state, Call call, String key, Step step) {
        synchronized (state) {
            subject(state, call).set(key, step);
        }
    }

    static void append(CudaState state, Call call, Step step) {
        synchronized (state) {
            subject(state, call).add(step);
        }
    }

    /** Of a call that has succeeded. */
    static Subject subject(CudaState state, Call call) {
        return state.journal.changedBy(call, NativeObjects.get(call.subject()));
    }

    /** Returns whether the call can proceed. If not, it has been answered with the error that stood in the way. */
    static boolean wake(CudaState state, Call call) {
        Subject subject = state.journal.find(call.handleAt(0));
        int error = subject == null ? 0 : subject.wake(state);
        if (error != 0) {
            call.answer(error);
        }
        return error == 0;
    }
}
