package dev.reprise.files.zip;

import dev.reprise.jvm.stream.Input;
import dev.reprise.jvm.stream.Output;
import dev.reprise.jvm.vm.Internals;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * One direction of zlib, whose state is copied from one stream into a new one. Pointers are never copied: the new
 * stream keeps its own. Offsets are those of zlib 1.2.11 to 1.3 with 64-bit pointers.
 */
interface Zlib {
    /** Where a {@code z_stream} points to its state, whose first field points back. */
    int STATE = 56;

    /** {@link java.util.zip.Deflater} or {@link java.util.zip.Inflater}. */
    Class<?> type();

    /** Tells apart the builds of zlib that cannot take each other's state. Null if this one is not laid out as known. */
    @Nullable
    String variant();

    /** A new object of {@link #type}, with all its buffers. */
    Object fresh();

    void write(Struct state, Output out);

    void read(Struct state, Input in);

    /** The JDK's object that holds the address of the {@code z_stream}. */
    default Object holder(Object owner) {
        return Objects.requireNonNull(Internals.get(owner, type(), "zsRef"));
    }

    /** At address 0 once it has been ended. */
    default Struct stream(Object owner) {
        Object holder = holder(owner);
        return new Struct(Internals.UNSAFE.getLong(holder, Internals.offset(holder.getClass(), "address")));
    }
}
