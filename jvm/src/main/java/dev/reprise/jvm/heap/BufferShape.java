package dev.reprise.jvm.heap;

import dev.reprise.jvm.vm.Internals;
import java.nio.Buffer;
import java.nio.ByteBuffer;
import java.nio.MappedByteBuffer;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A buffer. A direct one either owns its memory, which is then saved with it, or is a view, whose address is saved as
 * a distance from its owner's. One over {@link FixedMemory} is saved with its address.
 */
public class BufferShape extends InstanceShape {
    private static final Class<?> DIRECT = Internals.jdkClass("java.nio.DirectByteBuffer");
    private static final int PAGE = 4096;
    private static final int CACHE_LINE = 64;

    private static final byte VIEW = 0;
    private static final byte OWNER = 1;
    private static final byte PROVIDED = 2;
    private static final byte BOUND_OWNER = 3;

    private static volatile @Nullable FixedMemory fixedMemory;

    protected BufferShape(Class<?> type) {
        super(
                type,
                field -> !field.getName().equals("address") && !field.getName().equals("cleaner"));
    }

    /** Says, for the whole JVM, which memory keeps its address. */
    public static void respect(FixedMemory memory) {
        fixedMemory = memory;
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
            return Internals.address(owner) == 0 || kind(owner) == PROVIDED
                    ? null
                    : "a direct buffer over memory that native code owns";
        }
        if (kind(owner) == BOUND_OWNER && Internals.get(owner, MappedByteBuffer.class, "fd") != null) {
            return "a mapped file that is registered with CUDA, until cuMemHostUnregister";
        }
        // A cleaner that has run points to itself.
        return Internals.get(cleaner, cleaner.getClass(), "next") == cleaner ? "a direct buffer that was freed" : null;
    }

    @Override
    public void writeHead(Object object, HeapWriter writer) {
        Buffer buffer = (Buffer) object;
        byte kind = kind(buffer);
        writer.out().writeByte(kind);
        if (kind == PROVIDED || kind == BOUND_OWNER) {
            writer.out().writeLong(Internals.address(buffer));
            writer.out().writeCount(buffer.capacity());
        } else if (kind == OWNER) {
            writer.out().writeCount(buffer.capacity());
            writer.out().writeCount((int) (Internals.address(buffer) % PAGE));
        }
    }

    @Override
    public Object readHead(HeapReader reader) {
        byte kind = reader.in().readByte();
        if (kind != OWNER) {
            return kind == VIEW ? super.readHead(reader) : readFixed(kind, reader);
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

    private byte kind(Buffer buffer) {
        FixedMemory memory = fixedMemory;
        long address = Internals.address(buffer);
        if (cleaner(buffer) != null) {
            return memory != null && memory.isBound(address, buffer.capacity()) ? BOUND_OWNER : OWNER;
        }
        return buffer.isDirect() && memory != null && memory.isProvided(address) ? PROVIDED : VIEW;
    }

    private Buffer readFixed(byte kind, HeapReader reader) {
        long address = reader.in().readLong();
        int capacity = reader.in().readCount();
        // An owner is known by its cleaner, which frees only the memory that it was made with.
        Buffer buffer = kind == PROVIDED ? (Buffer) super.readHead(reader) : ByteBuffer.allocateDirect(0);
        if (kind == BOUND_OWNER) {
            Objects.requireNonNull(fixedMemory).place(buffer, address, capacity);
        }
        Internals.setAddress(buffer, address);
        return buffer;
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
