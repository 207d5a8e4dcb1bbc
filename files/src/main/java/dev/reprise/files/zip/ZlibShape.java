package dev.reprise.files.zip;

import dev.reprise.files.os.Cleaners;
import dev.reprise.jvm.heap.HeapReader;
import dev.reprise.jvm.heap.HeapWriter;
import dev.reprise.jvm.heap.InstanceShape;
import dev.reprise.jvm.vm.Internals;
import dev.reprise.seam.RepriseException;
import java.lang.ref.Reference;
import org.jspecify.annotations.Nullable;

/** A Deflater or an Inflater, followed by zlib's state. */
final class ZlibShape extends InstanceShape {
    /** Of a {@code z_stream}: the totals, the type of data and the checksum. The JDK sets the rest for each call. */
    private static final int[] STREAM_VALUES = {16, 24, 40, 48, 88, 104};

    private final Zlib zlib;

    ZlibShape(Class<?> type, Zlib zlib) {
        super(
                type,
                field -> field.getDeclaringClass() != zlib.type()
                        || !field.getName().equals("zsRef"));
        this.zlib = zlib;
    }

    @Override
    public @Nullable String obstacle(Object object) {
        return zlib.variant() == null && zlib.stream(object).address() != 0
                ? "an open " + zlib.type().getName() + " of a zlib that Reprise does not know, such as zlib-ng "
                        + "(a JDK with a zlib of its own, such as Temurin, will do)"
                : null;
    }

    @Override
    public void writeBody(Object object, HeapWriter writer) {
        super.writeBody(object, writer);
        Struct stream = zlib.stream(object);
        writer.out().writeBoolean(stream.address() != 0);
        if (stream.address() != 0) {
            writer.out().writeText(String.valueOf(zlib.variant()));
            stream.write(writer.out(), STREAM_VALUES);
            zlib.write(stream.follow(Zlib.STATE), writer.out());
        }
    }

    @Override
    public void readBody(Object object, HeapReader reader) {
        super.readBody(object, reader);
        Object donor = zlib.fresh();
        Struct stream = zlib.stream(donor);
        Runnable holder = adopt(object, donor);
        if (!reader.in().readBoolean()) {
            holder.run();
            return;
        } else if (!reader.in().readText().equals(zlib.variant())) {
            throw new RepriseException("The program holds a " + zlib.type().getName() + ", and this JDK uses another "
                    + "zlib than the one that took the snapshot. Restore with the same JDK and the same libz.");
        }
        stream.read(reader.in(), STREAM_VALUES);
        zlib.read(stream.follow(Zlib.STATE), reader.in());
    }

    /** Moves the donor's stream to the owner, since the donor's cleaner would free it. Running the result ends it. */
    private Runnable adopt(Object owner, Object donor) {
        Object given = zlib.holder(donor);
        long address = Internals.offset(given.getClass(), "address");
        Runnable holder = (Runnable) Internals.allocate(given.getClass());
        try {
            Internals.UNSAFE.putLong(holder, address, Internals.UNSAFE.getAndSetLong(given, address, 0));
        } finally {
            Reference.reachabilityFence(donor);
        }
        Internals.UNSAFE.putReference(owner, Internals.offset(zlib.type(), "zsRef"), holder);
        Cleaners.register(owner, holder, holder, "cleanable");
        return holder;
    }
}
