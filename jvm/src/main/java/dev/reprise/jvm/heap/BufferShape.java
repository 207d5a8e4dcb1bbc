package dev.reprise.jvm.heap;

import dev.reprise.jvm.vm.Internals;
import java.nio.Buffer;
import java.nio.ByteBuffer;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A buffer. A direct one either owns its memory, which is then saved with it, or is a view, whose address is saved as
 * a distance from its owner's.
 */
public class BufferShape extends InstanceShape {
    private static final Class<?> DIRECT = Internals.jdkClass("java.nio.DirectByteBuffer");
    private static final int PAGE = 4096;
    private static final int CACHE_LINE = 64;

    protected BufferShape(Class<?> type) {
        super(
                type,
                field -> !field.getName().equals("address") && !field.getName().equals("cleaner"));
    }

    @Override
    public @Nullable String obstacle(Object object) {
        if (!((Buffer) object).isDirect()) {
            return null;
        }
        Buffer owner = owner(object);
        Object cleaner = cleaner(owner);
        if (cleaner == null) {
            // An empty mapping has no memory.
            return Internals.address(owner) == 0 ? null : "a direct buffer over memory that native code owns";
        }
        // A cleaner that has run points to itself.
        return Internals.get(cleaner, cleaner.getClass(), "next") == cleaner ? "a direct buffer that was freed" : null;
    }

    @Override
    public void writeHead(Object object, HeapWriter writer) {
        Buffer buffer = (Buffer) object;
        boolean isOwner = cleaner(buffer) != null;
        writer.out().writeBoolean(isOwner);
        if (isOwner) {
            writer.out().writeCount(buffer.capacity());
            writer.out().writeCount((int) (Internals.address(buffer) % PAGE));
        }
    }

    @Override
    public Object readHead(HeapReader reader) {
        if (!reader.in().readBoolean()) {
            return super.readHead(reader);
        }
        int capacity = reader.in().readCount();
        int placeInPage = reader.in().readCount();
        // Slices that were aligned stay so. The body puts the capacity right.
        int alignment = capacity > Integer.MAX_VALUE - PAGE ? 1 : capacity < PAGE ? CACHE_LINE : PAGE;
        ByteBuffer buffer = ByteBuffer.allocateDirect(capacity + alignment - 1);
        long start = Internals.address(buffer);
        Internals.setAddress(buffer, start + Math.floorMod(placeInPage - start, alignment));
        return buffer;
    }

    @Override
    public void writeBody(Object object, HeapWriter writer) {
        super.writeBody(object, writer);
        Buffer buffer = (Buffer) object;
        if (cleaner(buffer) != null) {
            writeContents(buffer, writer);
        } else {
            Buffer owner = buffer.isDirect() ? owner(buffer) : null;
            writer.write(owner);
            writer.out().writeLong(Internals.address(buffer) - start(owner));
        }
    }

    @Override
    public void readBody(Object object, HeapReader reader) {
        super.readBody(object, reader);
        Buffer buffer = (Buffer) object;
        if (cleaner(buffer) != null) {
            readContents(buffer, reader);
        } else {
            Internals.setAddress(
                    buffer, start((Buffer) reader.read()) + reader.in().readLong());
        }
    }

    protected void writeContents(Buffer owner, HeapWriter writer) {
        writer.writeMemory(null, Internals.address(owner), owner.capacity());
    }

    protected void readContents(Buffer owner, HeapReader reader) {
        reader.readMemory(null, Internals.address(owner), owner.capacity());
    }

    /** A heap buffer's address is an offset in its array, whose elements begin where the JVM's flags say. */
    private static long start(@Nullable Buffer owner) {
        return owner == null ? Internals.ARRAY_BASE : Internals.address(owner);
    }

    private Buffer owner(Object buffer) {
        Object viewed = Objects.requireNonNullElse(fields.get(buffer, "bb"), buffer);
        Object attachment =
                DIRECT.isInstance(viewed) ? Internals.get(viewed, DIRECT, "att") : fields.get(viewed, "att");
        return attachment instanceof Buffer owner ? owner : (Buffer) viewed;
    }

    /** Null unless the buffer owns its memory. */
    protected static @Nullable Object cleaner(Buffer buffer) {
        return DIRECT.isInstance(buffer) ? Internals.get(buffer, DIRECT, "cleaner") : null;
    }
}
