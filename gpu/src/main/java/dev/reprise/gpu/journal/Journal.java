package dev.reprise.gpu.journal;

import dev.reprise.gpu.CudaState;
import dev.reprise.gpu.Part;
import dev.reprise.gpu.jcuda.Call;
import dev.reprise.replay.Entry;
import dev.reprise.seam.RepriseException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * State that is rebuilt by making JCuda's own calls again, with copies of their arguments that are saved with the heap.
 * It is pruned as it is written. The state's monitor guards it.
 */
public final class Journal implements Part {
    private final CudaState state;
    private final Map<Long, Subject> subjects = new LinkedHashMap<>();

    /** Those that subjects have been placed in, so that the end of another handle costs no search. */
    private final Set<Long> contexts = new HashSet<>();

    private @Nullable LegacyBlas legacyBlas;
    private @Nullable LinkedImages images;

    public Journal(CudaState state) {
        this.state = state;
    }

    @Override
    public String name() {
        return "journal";
    }

    void add(Subject subject) {
        synchronized (state) {
            subjects.put(subject.handle, subject);
            contexts.add(subject.context);
        }
    }

    @Nullable
    Subject find(long handle) {
        synchronized (state) {
            return subjects.get(handle);
        }
    }

    /** What a call has just changed: its own, or else a resource of the log. If it is neither, that is an obstacle. */
    Subject changedBy(Call call, long handle) {
        synchronized (state) {
            Subject subject = subjects.get(handle);
            if (subject != null) {
                return subject;
            }
            Entry.Resource root = state.log.resource(handle);
            while (root != null && !(root instanceof Entry.Context)) {
                root = state.log.resource(root.owner());
            }
            subject = new Subject(handle, root == null ? 0 : root.handle(), null);
            if (root != null) {
                subjects.put(handle, subject);
            } else {
                state.obstacles.add("The program called " + call.name() + " on a handle that Reprise did not see"
                        + " being created. Create them all with JCuda.");
            }
            return subject;
        }
    }

    LegacyBlas legacyBlas(Class<?> binding) {
        synchronized (state) {
            if (legacyBlas == null) {
                legacyBlas = new LegacyBlas(state, binding);
            }
            return legacyBlas;
        }
    }

    /** The caller holds the state's monitor. */
    LinkedImages images() {
        if (images == null) {
            images = new LinkedImages();
        }
        return images;
    }

    /** Binds a subject to the context that a call works in. */
    void place(Subject subject, Call call) {
        long context = state.contextOf(call);
        synchronized (state) {
            subject.context = context;
            contexts.add(context);
        }
    }

    @Override
    public void ended(long handle) {
        subjects.remove(handle);
        if (handle != 0 && contexts.remove(handle)) {
            // A plan is no address, so the library can tell that it is gone.
            subjects.values().removeIf(subject -> subject.context == handle && FftCalls.isPlan(subject));
            for (Subject subject : subjects.values()) {
                if (subject.context == handle) {
                    subject.orphan();
                }
            }
        }
        if (legacyBlas != null) {
            legacyBlas.ended(handle);
        }
        if (images != null) {
            images.ended(handle);
        }
    }

    @Override
    public @Nullable Object objects() {
        if (subjects.isEmpty() && legacyBlas == null) {
            return null;
        }
        synchronized (state) {
            List<Object> saved = new ArrayList<>();
            for (Subject subject : subjects.values()) {
                saved.add(subject.save(state));
            }
            return new Object[] {
                saved.toArray(), legacyBlas == null ? null : legacyBlas.save(), images == null ? null : images.save()
            };
        }
    }

    @Override
    public void resume(Object objects) {
        Object[] saved = (Object[]) objects;
        for (Object each : (Object[]) saved[0]) {
            Subject subject = Subject.load(each);
            if (subject.isLazy) {
                subject.lieDormant(state);
            } else {
                requireSame(subject.rebuild(state));
                subject.handle = FftCalls.isPlan(subject) ? FftCalls.key(subject) : subject.handle;
            }
            add(subject);
        }
        if (saved[1] != null) {
            legacyBlas = LegacyBlas.load(state, saved[1]);
        }
        if (saved[2] != null) {
            images().load(saved[2]);
        }
    }

    private static void requireSame(@Nullable Call differing) {
        if (differing != null) {
            throw new RepriseException("Cannot rebuild the program's GPU state: " + differing.name() + " now returns "
                    + differing.code() + ". Check that the GPU has free memory, and that the CUDA libraries here are"
                    + " those of the first run.");
        }
    }
}
