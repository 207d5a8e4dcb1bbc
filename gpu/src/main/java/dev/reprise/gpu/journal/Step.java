package dev.reprise.gpu.journal;

import dev.reprise.gpu.CudaState;
import dev.reprise.gpu.jcuda.Call;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A call that a restore makes again. Nothing changes its arguments, which hold stable handles. */
final class Step {
    final Class<?> owner;
    final String name;
    final @Nullable Object[] arguments;

    /** What it returned. Some calls change their subject even when they fail. */
    final int code;

    /** If not 0, its second argument is output of this size, which goes to {@link Scratch} memory. */
    final long scratchBytes;

    Step(Class<?> owner, String name, @Nullable Object[] arguments) {
        this(owner, name, arguments, 0, 0);
    }

    private Step(Class<?> owner, String name, @Nullable Object[] arguments, int code, long scratchBytes) {
        this.scratchBytes = scratchBytes;
        this.owner = owner;
        this.name = name;
        this.arguments = arguments;
        this.code = code;
    }

    /** A call that has been made, and has not changed its inputs. */
    static Step of(Call call) {
        return new Step(call.owner(), call.name(), call.copyArguments(), call.code(), 0);
    }

    Step with(int index, @Nullable Object argument) {
        Step changed = new Step(owner, name, arguments.clone(), code, scratchBytes);
        changed.arguments[index] = argument;
        return changed;
    }

    Step intoScratch(long bytes) {
        return new Step(owner, name, arguments, code, bytes);
    }

    Object argument(int index) {
        return Objects.requireNonNull(arguments[index]);
    }

    /** The call, yet to be made. */
    Call again(CudaState state) {
        return state.call(owner, name, arguments.clone());
    }

    Object save() {
        return new Object[] {owner, name, arguments, code, scratchBytes};
    }

    static Step load(Object saved) {
        Object[] fields = (Object[]) saved;
        return new Step(
                (Class<?>) fields[0], (String) fields[1], (Object[]) fields[2], (Integer) fields[3], (Long) fields[4]);
    }
}
