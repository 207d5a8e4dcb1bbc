package dev.reprise.files.open;

import dev.reprise.files.os.Fd;
import dev.reprise.files.os.Libc;
import dev.reprise.files.os.Node;
import dev.reprise.files.undo.Rollback;
import dev.reprise.jvm.heap.HeapReader;
import dev.reprise.jvm.heap.HeapWriter;
import dev.reprise.jvm.heap.InstanceShape;
import dev.reprise.jvm.stream.Input;
import dev.reprise.jvm.stream.Output;
import dev.reprise.jvm.vm.Internals;
import dev.reprise.seam.RegionSource;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Map;
import jdk.internal.access.SharedSecrets;
import org.jspecify.annotations.Nullable;

/** A {@link FileDescriptor}, which is all that the streams and channels over it have of the kernel. */
public final class DescriptorShape extends InstanceShape {
    private static final int CLOSED = 0;
    private static final int FILE = 1;
    private static final int DELETED = 2;
    /** A device, a directory or a file of the kernel's, which is opened again unchecked. */
    private static final int OTHER = 3;

    private final Capture capture;
    private final Reopening reopening;

    public DescriptorShape(Capture capture, Reopening reopening) {
        super(
                FileDescriptor.class,
                field -> !field.getName().equals("fd") && !field.getName().equals("cleanup"));
        this.capture = capture;
        this.reopening = reopening;
    }

    @Override
    public @Nullable String obstacle(Object object) {
        FileDescriptor descriptor = (FileDescriptor) object;
        try {
            Fd fd = Fd.of(descriptor);
            if (!descriptor.valid() || standardOutput(descriptor) != 0) {
                return null;
            }
            return Node.behind(fd.link()).kind() == Node.Kind.OTHER
                            || !fd.target().isAbsolute()
                    ? "an open pipe, socket or block device (" + fd.target() + ")"
                    : null;
        } catch (IOException e) {
            throw Capture.failure(e);
        }
    }

    @Override
    public void writeHead(Object object, HeapWriter writer) {
        FileDescriptor descriptor = (FileDescriptor) object;
        Output out = writer.out();
        if (!descriptor.valid()) {
            out.writeCount(CLOSED);
            return;
        }
        try {
            Fd fd = Fd.of(descriptor);
            int standard = standardOutput(descriptor);
            writeFile(fd, standard, writer);
            out.writeInt(standard != 0 ? Libc.O_WRONLY | Libc.O_APPEND : fd.flags());
            out.writeLong(standard != 0 ? 0 : fd.position());
            out.writeBoolean(Internals.get(descriptor, FileDescriptor.class, "cleanup") != null);
        } catch (IOException e) {
            throw Capture.failure(e);
        }
    }

    private void writeFile(Fd fd, int standard, HeapWriter writer) throws IOException {
        Output out = writer.out();
        Node node = Node.behind(fd.link());
        Path path = standard != 0 ? Fd.of(standard).link() : fd.target();
        if (node.kind() != Node.Kind.FILE || Node.isSynthetic(path)) {
            out.writeCount(OTHER);
            String own = "/proc/" + ProcessHandle.current().pid() + "/";
            out.writeText(path.toString().replace(own, "/proc/self/"));
        } else if (!Node.at(path).key().equals(node.key()) || Node.isNfsLeftover(path)) {
            out.writeCount(DELETED);
            capture.writeDeleted(fd.link(), writer);
        } else {
            out.writeCount(FILE);
            Fingerprint.Use use =
                    switch (fd.flags() & Libc.O_ACCMODE) {
                        case Libc.O_RDONLY -> Fingerprint.Use.READ;
                        case Libc.O_WRONLY -> Fingerprint.Use.WRITE;
                        default -> Fingerprint.Use.UPDATE;
                    };
            capture.writeFingerprint(path, use, writer);
        }
    }

    /** The standard stream that the descriptor was opened on, as by {@code /dev/stdout}; 0 for none. */
    private static int standardOutput(FileDescriptor descriptor) throws IOException {
        Fd fd = Fd.of(descriptor);
        if ((fd.flags() & Libc.O_ACCMODE) != Libc.O_WRONLY) {
            return 0;
        } else if (Internals.get(descriptor, FileDescriptor.class, "parent") instanceof FileOutputStream stream) {
            Object name = Internals.get(stream, FileOutputStream.class, "path");
            if ("/dev/stdout".equals(name) || "/dev/stderr".equals(name)) {
                return "/dev/stdout".equals(name) ? 1 : 2;
            }
        }
        return fd.target().toString().equals("/dev/null")
                ? 0
                : Node.behind(fd.link()).standardOutput();
    }

    @Override
    public Object readHead(HeapReader reader) {
        FileDescriptor descriptor = new FileDescriptor();
        Input in = reader.in();
        int kind = in.readCount();
        if (kind != CLOSED) {
            int deleted = kind == DELETED ? in.readCount() : -1;
            Path path = kind == FILE ? reopening.readFingerprint(reader) : Path.of(kind == OTHER ? in.readText() : "");
            if (kind == FILE) {
                reopening.paths().put(descriptor, path);
            }
            reopening.add(new Open(descriptor, path, deleted, reader.source(), in));
        }
        return descriptor;
    }

    private final class Open implements Reopening.Step {
        private final FileDescriptor descriptor;
        private final int deleted;
        private final RegionSource source;
        private final int flags;
        private final long position;
        private final boolean hasCleaner;
        private Path path;

        Open(FileDescriptor descriptor, Path path, int deleted, RegionSource source, Input in) {
            this.descriptor = descriptor;
            this.path = path;
            this.deleted = deleted;
            this.source = source;
            flags = in.readInt();
            position = in.readLong();
            hasCleaner = in.readBoolean();
        }

        @Override
        public void check(Rollback rollback, Map<Path, String> obstacles) throws IOException {
            if (deleted >= 0) {
                path = reopening.deleted(deleted, source);
            }
            boolean reads = (flags & Libc.O_ACCMODE) != Libc.O_WRONLY;
            boolean writes = (flags & Libc.O_ACCMODE) != Libc.O_RDONLY;
            Reopening.checkAccess(path, reads, writes, rollback, obstacles);
        }

        @Override
        public void run() throws IOException {
            Fd fd = Fd.open(path, flags & ~Libc.O_NOFOLLOW);
            if (position > 0) {
                fd.seek(position);
            }
            fd.handTo(descriptor);
            if (hasCleaner) {
                SharedSecrets.getJavaIOFileDescriptorAccess().registerCleanup(descriptor);
            }
        }
    }
}
