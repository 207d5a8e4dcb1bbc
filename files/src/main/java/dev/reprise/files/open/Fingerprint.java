package dev.reprise.files.open;

import dev.reprise.files.os.Content;
import dev.reprise.files.os.Node;
import dev.reprise.files.os.Visit;
import dev.reprise.files.undo.Rollback;
import dev.reprise.jvm.stream.Input;
import dev.reprise.jvm.stream.Output;
import java.io.IOException;
import java.nio.file.Path;
import java.util.zip.CRC32C;
import org.jspecify.annotations.Nullable;

/**
 * Recognises a file by its content, so that a copy on another node will do.
 *
 * @param changed the time of the last change, or 0 if that was too recent to tell it from the next
 */
record Fingerprint(Path path, Use use, long size, int checksum, long inode, long modified, long changed) {
    private static final int SAMPLE_BYTES = 16 << 10;
    private static final long SETTLED_NANOS = 2_000_000_000L;

    /** What the program does with the file. One that is larger than its samples together is not read whole. */
    enum Use {
        READ(4096),
        UPDATE(64),
        WRITE(2);

        final int samples;

        Use(int samples) {
            this.samples = samples;
        }
    }

    /** Reads the file only if it has changed since {@code last}. */
    static Fingerprint take(Path path, Use use, @Nullable Fingerprint last) throws IOException {
        Node node = Node.at(path);
        if (last != null && last.isUntouched(node)) {
            return last;
        }
        boolean isSettled = System.currentTimeMillis() * 1_000_000 - node.changed() > SETTLED_NANOS;
        try (Content file = new Visit(path)) {
            int checksum = checksum(file, node.size(), use);
            return new Fingerprint(
                    path, use, node.size(), checksum, node.inode(), node.modified(), isSettled ? node.changed() : 0);
        }
    }

    static Fingerprint read(Input in) {
        return new Fingerprint(
                Path.of(in.readText()),
                Use.valueOf(in.readText()),
                in.readLong(),
                in.readInt(),
                in.readLong(),
                in.readLong(),
                in.readLong());
    }

    void write(Output out) {
        out.writeText(path.toString());
        out.writeText(use.name());
        out.writeLong(size);
        out.writeInt(checksum);
        out.writeLong(inode);
        out.writeLong(modified);
        out.writeLong(changed);
    }

    /** Why the file will not do even after the rollback; null if it will. */
    @Nullable
    String obstacle(Rollback rollback) throws IOException {
        long length = rollback.length(path);
        if (length < size && use != Use.READ) {
            return Rollback.tooShort(path, length, size);
        } else if (length == size && matches(rollback)) {
            return null;
        }
        return "The " + (use == Use.READ ? "input" : "output") + " file " + path
                + (length < 0 ? " is missing" : " has changed since the checkpoint")
                + ", and the program is part of the way through it. Put it back as it was.";
    }

    private boolean matches(Rollback rollback) throws IOException {
        if (!rollback.concerns(path)) {
            Node node = Node.at(path);
            if (isUntouched(node)) {
                return true;
            } else if (use == Use.READ
                    && isSampled(size, use)
                    && node.inode() == inode
                    && node.modified() != modified) {
                // Not a copy, and the samples could miss what was edited.
                return false;
            }
        }
        try (Content file = rollback.content(path)) {
            return checksum(file, size, use) == checksum;
        }
    }

    private boolean isUntouched(Node node) {
        return node.inode() == inode && node.size() == size && node.changed() == changed;
    }

    private static boolean isSampled(long size, Use use) {
        return size > (long) use.samples * SAMPLE_BYTES;
    }

    private static int checksum(Content file, long size, Use use) throws IOException {
        CRC32C crc = new CRC32C();
        if (isSampled(size, use)) {
            long stride = (size - SAMPLE_BYTES) / (use.samples - 1);
            for (int i = 0; i < use.samples - 1; i++) {
                crc.update(file.read(i * stride, SAMPLE_BYTES));
            }
            crc.update(file.read(size - SAMPLE_BYTES, SAMPLE_BYTES));
        } else {
            for (long at = 0; at < size; at += 64 * SAMPLE_BYTES) {
                crc.update(file.read(at, (int) Math.min(64 * SAMPLE_BYTES, size - at)));
            }
        }
        return (int) crc.getValue();
    }
}
