package dev.reprise.gpu.journal;

import dev.reprise.gpu.CudaState;
import dev.reprise.gpu.jcuda.Call;
import dev.reprise.gpu.jcuda.NativeObjects;
import dev.reprise.replay.Current;
import dev.reprise.replay.Entry;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A handle, and the calls that would bring a new one into the same state. The state's monitor guards it. */
final class Subject {
    /** Above the values that stand for default streams. */
    static final long FIRST_CREATED_STREAM = 3;

    private static final int INVALID_HANDLE = 400;

    /** Only a plan of cuFFT ever gets another. */
    long handle;

    /** Where its calls are made; 0 if it needs no context. */
    long context;

    /** Null if it is the log that creates it. */
    @Nullable
    Step creation;

    /** In the order of their calls, by what each sets. */
    final Map<String, Step> steps = new LinkedHashMap<>();

    /** What queries give, by query, since a restore. */
    final Map<String, Object> answers = new HashMap<>();

    /** Whether a restore leaves it dormant, as its calls take long and all of them pass through a handler. */
    boolean isLazy;

    /** Whether nothing in this process is behind its handle yet. */
    boolean isDormant;

    /** What its steps write to scratch memory, in all. */
    long scratchWritten;

    private int error;

    Subject(long handle, long context, @Nullable Step creation) {
        this.handle = handle;
        this.context = context;
        this.creation = creation;
    }

    /** Takes the place of the earlier step with this key, but comes last. */
    void set(String key, Step step) {
        steps.remove(key);
        steps.put(key, step);
    }

    void add(Step step) {
        steps.put(Integer.toString(steps.size()), step);
        scratchWritten += step.scratchBytes;
    }

    /** Its context has ended, so all that the program may still do is destroy it. A restore leaves it dormant. */
    void orphan() {
        context = 0;
        creation = null;
        steps.clear();
        isLazy = true;
    }

    /** Keeps the handle's value from being given out again, with a real one that is no address. */
    void lieDormant(CudaState state) {
        if (state.handles.alias(handle) == null) {
            state.handles.bind(handle, ~handle);
        }
        isDormant = true;
    }

    /** Gives a dormant subject a real handle. Returns 0, or from then on the code of the call that failed. */
    synchronized int wake(CudaState state) {
        if (isDormant && error == 0) {
            Call differing = creation == null ? null : rebuild(state);
            // A header may be gone, but the outputs of a compilation are kept.
            if (differing != null && (isDormant || !steps.containsKey(CompilerCalls.COMPILE))) {
                error = differing.code();
            } else if (isDormant) {
                error = INVALID_HANDLE;
            }
        }
        return error;
    }

    /** Makes the calls, and returns the first whose outcome differs, if one does. */
    @Nullable
    Call rebuild(CudaState state) {
        try (Current current = context == 0 ? null : state.enter(context);
                Scratch scratch = Scratch.of(state, steps.values())) {
            if (creation != null) {
                Call call = creation.again(state);
                if (!create(state, call)) {
                    return call;
                }
            }
            for (Step step : steps.values()) {
                if (!namesDestroyedStream(state, step)) {
                    Call call = (scratch != null && step.scratchBytes > 0 ? step.with(1, scratch.pointer) : step)
                            .again(state);
                    call.proceed();
                    if (call.code() != step.code) {
                        return call;
                    }
                }
            }
            return null;
        }
    }

    private boolean create(CudaState state, Call call) {
        long created = call.create(call.subjectIndex());
        if (created != 0) {
            synchronized (state) {
                long real = state.handles.real(created);
                state.handles.remove(created);
                state.handles.remove(handle);
                state.handles.bind(handle, real);
                isDormant = false;
            }
        }
        return created != 0;
    }

    /** A library's handle may outlive its stream, and is then good only for getting another. */
    private static boolean namesDestroyedStream(CudaState state, Step step) {
        for (Object argument : step.arguments) {
            if (argument != null && argument.getClass().getName().equals("jcuda.runtime.cudaStream_t")) {
                long stream = NativeObjects.get(argument);
                synchronized (state) {
                    return stream >= FIRST_CREATED_STREAM && !(state.log.resource(stream) instanceof Entry.Stream);
                }
            }
        }
        return false;
    }

    Object save(CudaState state) {
        List<Object> keyedSteps = new ArrayList<>();
        for (Map.Entry<String, Step> step : steps.entrySet()) {
            keyedSteps.addAll(List.of(step.getKey(), step.getValue().save()));
        }
        List<Object> keyedAnswers = new ArrayList<>();
        for (Map.Entry<String, Object> answer : Outputs.of(state, this).entrySet()) {
            keyedAnswers.addAll(List.of(answer.getKey(), answer.getValue()));
        }
        Object created = creation == null ? null : creation.save();
        return new Object[] {handle, context, isLazy, created, keyedSteps.toArray(), keyedAnswers.toArray()};
    }

    static Subject load(Object saved) {
        Object[] fields = (Object[]) saved;
        Subject subject =
                new Subject((Long) fields[0], (Long) fields[1], fields[3] == null ? null : Step.load(fields[3]));
        subject.isLazy = (Boolean) fields[2];
        Object[] steps = (Object[]) fields[4];
        for (int i = 0; i < steps.length; i += 2) {
            Step step = Step.load(steps[i + 1]);
            subject.steps.put((String) steps[i], step);
            subject.scratchWritten += step.scratchBytes;
        }
        Object[] answers = (Object[]) fields[5];
        for (int i = 0; i < answers.length; i += 2) {
            subject.answers.put((String) answers[i], answers[i + 1]);
        }
        return subject;
    }
}
