package dev.reprise.gpu.jcuda;

import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A call that the program is making, held up just before JCuda's native method. Its handles are stable ones. */
public final class Call {
    private final NativeMethod method;
    private final @Nullable Object[] arguments;
    private final Translator translator;
    private @Nullable Object result;
    private boolean isAnswered;

    public Call(Class<?> owner, String nameAndDescriptor, @Nullable Object[] arguments, Translator translator) {
        this(NativeMethod.of(owner, nameAndDescriptor), arguments, translator);
    }

    private Call(NativeMethod method, @Nullable Object[] arguments, Translator translator) {
        this.method = method;
        this.arguments = arguments;
        this.translator = translator;
    }

    /** A call that Reprise itself is going to make, such as {@code cudaFree}. */
    public static Call named(Class<?> owner, String name, @Nullable Object[] arguments, Translator translator) {
        return new Call(NativeMethod.named(owner, name, arguments.length), arguments, translator);
    }

    /** Such as {@code JCudaDriver}. */
    public Class<?> owner() {
        return method.owner();
    }

    public boolean isDriver() {
        return name().startsWith("cu") && Character.isUpperCase(name().charAt(2));
    }

    public boolean isRuntime() {
        return name().startsWith("cuda");
    }

    /** Such as {@code cuMemAlloc}. */
    public String name() {
        return method.call;
    }

    public int arity() {
        return arguments.length;
    }

    public @Nullable Object optional(int index) {
        return arguments[index];
    }

    /** An argument that is known not to be null, as most are once the call has succeeded. */
    public Object argument(int index) {
        return Objects.requireNonNull(arguments[index]);
    }

    public int intAt(int index) {
        return (Integer) argument(index);
    }

    public long longAt(int index) {
        return (Long) argument(index);
    }

    public long handleAt(int index) {
        return NativeObjects.get(arguments[index]);
    }

    public int deviceAt(int index) {
        return (int) handleAt(index);
    }

    /** The first argument that is a handle or a pointer. */
    public @Nullable Object subject() {
        int index = subjectIndex();
        return index < 0 ? null : arguments[index];
    }

    /** Its index, or -1. */
    public int subjectIndex() {
        for (int i = 0; i < arguments.length; i++) {
            if (NativeObjects.isOne(method.parameters[i])) {
                return i;
            }
        }
        return -1;
    }

    /** The arguments as they are now, out of the program's reach. See {@link Copies}. */
    public @Nullable Object[] copyArguments() {
        @Nullable Object[] copies = new Object[arguments.length];
        for (int i = 0; i < copies.length; i++) {
            copies[i] = Copies.of(method.parameters[i], arguments[i]);
        }
        return copies;
    }

    /** Calls the native method, and returns whether it reported success. */
    public boolean proceed() {
        result = translator.invoke(method, arguments);
        return !(result instanceof Integer code) || code == 0;
    }

    /** Proceeds with a call that stores a handle in its first argument. Returns that, or 0 if it stored none. */
    public long create() {
        return create(0);
    }

    /** As {@link #create()}, for the argument at an index. */
    public long create(int index) {
        Object target = arguments[index];
        if (target != null) {
            // A blank one shows whether it was written to: JCuda's cuModuleLoadFatBinary succeeds without doing so.
            arguments[index] = NativeObjects.handle(target, 0);
        }
        long handle = proceed() ? handleAt(index) : 0;
        if (target != null && handle != 0) {
            NativeObjects.set(target, handle);
        }
        return handle;
    }

    /** Gives the program this code, as the outcome of the call. The two APIs share nearly all of theirs. */
    public void answer(int code) {
        report(code);
        isAnswered = true;
    }

    /** Gives the program this result, which is not the outcome of this call. */
    public void report(@Nullable Object value) {
        result = value;
    }

    public boolean isAnsweredWithError() {
        return isAnswered && code() != 0;
    }

    public int code() {
        return (Integer) Objects.requireNonNull(result);
    }

    public @Nullable Object result() {
        return result;
    }
}
