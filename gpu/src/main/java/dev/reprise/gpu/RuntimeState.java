package dev.reprise.gpu;

import dev.reprise.gpu.jcuda.Call;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** What the runtime API keeps for each thread: its device and its last error. */
final class RuntimeState implements Part {
    static final String RUNTIME = "jcuda.runtime.JCuda";

    private static final class OfThread {
        /** Reported unless the runtime has a later one. */
        int error;

        /** The call that chose the device: its name, then its arguments. */
        Object @Nullable [] choice;
    }

    private final CudaState state;
    private final Map<Long, OfThread> threads = new ConcurrentHashMap<>();
    private volatile @Nullable Class<?> binding;

    RuntimeState(CudaState state) {
        this.state = state;
    }

    @Override
    public String name() {
        return "runtime";
    }

    /** Reprise has answered a call with an error, which the runtime therefore does not know of. */
    void failed(Call call) {
        binding = call.owner();
        state.call(call.owner(), "cudaGetLastError").proceed();
        mine().error = call.code();
    }

    /** Takes back the error of a call that is going to be made again. */
    void forget(Class<?> runtime, int code) {
        Call last = state.call(runtime, "cudaGetLastError");
        if (!last.proceed() && last.code() != code) {
            binding = runtime;
            mine().error = last.code();
        }
    }

    int takeError(boolean clears) {
        OfThread own = threads.get(Thread.currentThread().getId());
        int error = own == null ? 0 : own.error;
        if (own != null && clears) {
            own.error = 0;
        }
        return error;
    }

    void chose(Call call, Object... nameAndArguments) {
        binding = call.owner();
        mine().choice = nameAndArguments;
    }

    @Override
    public void threadStopped() {
        Class<?> runtime = state.bindings.get(RUNTIME);
        if (runtime != null) {
            binding = runtime;
            Call peek = state.call(runtime, "cudaPeekAtLastError");
            if (!peek.proceed()) {
                mine().error = peek.code();
            }
        }
    }

    /** The class, then each thread's id, error and choice. */
    @Override
    public @Nullable Object objects() {
        List<@Nullable Object> objects = new ArrayList<>();
        threads.forEach((id, own) -> objects.add(new Object[] {id, own.error, own.choice}));
        return objects.isEmpty() ? null : new Object[] {binding, objects.toArray()};
    }

    @Override
    public void resume(Object objects) {
        Object[] saved = (Object[]) objects;
        binding = (Class<?>) saved[0];
        for (Object each : (Object[]) saved[1]) {
            Object[] fields = (Object[]) each;
            OfThread own = new OfThread();
            own.error = (Integer) fields[1];
            own.choice = (Object[]) fields[2];
            threads.put((Long) fields[0], own);
        }
    }

    /** Before the thread gets its contexts back, so that the choice leaves none current. */
    @Override
    public void threadResumed() {
        OfThread own = threads.get(Thread.currentThread().getId());
        if (own != null && own.choice != null) {
            Object[] arguments = Arrays.copyOfRange(own.choice, 1, own.choice.length);
            state.call(Objects.requireNonNull(binding), (String) own.choice[0], arguments)
                    .proceed();
            state.driver().ctxSetCurrent(0);
        }
    }

    private OfThread mine() {
        return threads.computeIfAbsent(Thread.currentThread().getId(), id -> new OfThread());
    }
}
