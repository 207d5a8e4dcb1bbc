package dev.reprise.files.open;

import dev.reprise.files.os.Fd;
import dev.reprise.files.os.Libc;
import dev.reprise.files.os.Mappings;
import dev.reprise.files.os.Node;
import dev.reprise.files.undo.Rollback;
import dev.reprise.jvm.heap.BufferShape;
import dev.reprise.jvm.heap.HeapReader;
import dev.reprise.jvm.heap.HeapWriter;
import dev.reprise.jvm.stream.Output;
import dev.reprise.jvm.vm.Internals;
import dev.reprise.seam.RepriseException;
import java.io.IOException;
import java.nio.Buffer;
import java.nio.MappedByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Map;

/**
 * A direct byte buffer, which may be a mapped file. Views need its address long before files may be touched, so it is
 * first mapped over an empty file in memory, and the real file later takes that one's place.
 */
public final class MappedShape extends BufferShape {
    /** A private mapping, or one of a file that nothing else reaches. */
    private static final int MEMORY = 0;

    private static final int FILE = 1;
    private static final int DELETED = 2;
    private static final int PAGE = Internals.UNSAFE.pageSize();

    private final Capture capture;
    private final Reopening reopening;

    public MappedShape(Class<?> type, Capture capture, Reopening reopening) {
        super(type);
        this.capture = capture;
        this.reopening = reopening;
    }

    private static boolean isMapping(Buffer buffer) {
        return cleaner(buffer) != null && Internals.get(buffer, MappedByteBuffer.class, "fd") != null;
    }

    @Override
    public void writeHead(Object object, HeapWriter writer) {
        Buffer buffer = (Buffer) object;
        Output out = writer.out();
        out.writeBoolean(isMapping(buffer));
        if (isMapping(buffer)) {
            out.writeBoolean(buffer.isReadOnly());
            out.writeCount((int) (Internals.address(buffer) % PAGE));
            out.writeCount(buffer.capacity());
        } else {
            super.writeHead(object, writer);
        }
    }

    @Override
    public Object readHead(HeapReader reader) {
        if (!reader.in().readBoolean()) {
            return super.readHead(reader);
        }
        FileChannel.MapMode mode =
                reader.in().readBoolean() ? FileChannel.MapMode.READ_ONLY : FileChannel.MapMode.READ_WRITE;
        long lead = reader.in().readCount();
        int capacity = reader.in().readCount();
        if (lead >= PAGE) {
            throw otherPageSize();
        }
        try (Fd empty = Fd.anonymous();
                FileChannel channel =
                        FileChannel.open(empty.link(), StandardOpenOption.READ, StandardOpenOption.WRITE)) {
            empty.truncate(lead + capacity);
            Buffer buffer = channel.map(mode, lead, capacity);
            empty.mapAt(Internals.address(buffer) - lead, lead + capacity, true, 0);
            return buffer;
        } catch (IOException e) {
            throw Reopening.failure(e);
        }
    }

    @Override
    protected void writeContents(Buffer owner, HeapWriter writer) {
        try {
            if (!isMapping(owner) || !writeFile(owner, writer)) {
                super.writeContents(owner, writer);
            }
        } catch (IOException e) {
            throw Capture.failure(e);
        }
    }

    /** Returns false if the contents must be saved as memory. */
    private boolean writeFile(Buffer buffer, HeapWriter writer) throws IOException {
        Output out = writer.out();
        Mappings mappings = capture.mappings(writer);
        Mappings.Area area = mappings.at(Internals.address(buffer));
        long offset = area.offset() + (Internals.address(buffer) - area.start());
        Path path = area.isDeleted() ? area.openLink() : Path.of(area.name());
        if (!area.isShared() || path == null) {
            if (area.isShared() && mappings.hasAlias(area)) {
                throw unsaveable(area, "twice, and has closed it. Keep its channel open.");
            }
            out.writeCount(MEMORY);
            return false;
        } else if (Node.behind(path).kind() != Node.Kind.FILE) {
            throw unsaveable(area, "into memory, which is not a regular file. Drop that buffer when it is not in use.");
        } else if (area.isDeleted()) {
            out.writeCount(DELETED);
            capture.writeDeleted(path, writer);
        } else {
            out.writeCount(FILE);
            capture.writeFingerprint(path, area.isWritable() ? Fingerprint.Use.UPDATE : Fingerprint.Use.READ, writer);
            if (area.isWritable()) {
                capture.keepMapped(path, offset, buffer.capacity(), writer);
            }
        }
        out.writeLong(offset);
        return true;
    }

    @Override
    protected void readContents(Buffer owner, HeapReader reader) {
        int kind = isMapping(owner) ? reader.in().readCount() : MEMORY;
        if (kind == MEMORY) {
            super.readContents(owner, reader);
            return;
        }
        int deleted = kind == DELETED ? reader.in().readCount() : -1;
        Path named = kind == FILE ? reopening.readFingerprint(reader) : null;
        long offset = reader.in().readLong();
        long lead = Internals.address(owner) % PAGE;
        if (offset % PAGE != lead) {
            throw otherPageSize();
        }
        reopening.add(new Reopening.Step() {
            @Override
            public void check(Rollback rollback, Map<Path, String> obstacles) throws IOException {
                Reopening.checkAccess(path(), true, !owner.isReadOnly(), rollback, obstacles);
            }

            @Override
            public void run() throws IOException {
                boolean writes = !owner.isReadOnly();
                if (writes && named != null) {
                    reopening.journal().overwriting(named, offset, offset + owner.capacity());
                }
                try (Fd file = Fd.open(path(), writes ? Libc.O_RDWR : Libc.O_RDONLY)) {
                    file.mapAt(Internals.address(owner) - lead, lead + owner.capacity(), writes, offset - lead);
                }
            }

            private Path path() throws IOException {
                return named != null ? named : reopening.deleted(deleted, reader.source());
            }
        });
    }

    private static RepriseException unsaveable(Mappings.Area area, String rest) {
        return new RepriseException("The program has mapped " + area.name() + " " + rest);
    }

    private static RepriseException otherPageSize() {
        return new RepriseException("The program has mapped a file, and this node has another page size. "
                + "Restore on a node like the first.");
    }
}
