package dev.reprise.programs;

import static java.nio.channels.FileChannel.MapMode.PRIVATE;
import static java.nio.channels.FileChannel.MapMode.READ_ONLY;
import static java.nio.channels.FileChannel.MapMode.READ_WRITE;
import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.DELETE_ON_CLOSE;
import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.WRITE;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.LongBuffer;
import java.nio.MappedByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;

/** Works in mapped files, and checks that they and their buffers still see each other's writes. */
public final class Mapping {
    private Mapping() {}

    public static void main(String[] args) throws Exception {
        MappedByteBuffer shared = map("table.bin", READ_WRITE, 5000, 2 << 20);
        LongBuffer view = shared.slice(1 << 20, 800).asLongBuffer();
        ByteBuffer readOnly = map("table.bin", READ_ONLY, 5000, 64);
        ByteBuffer copy = map("template.bin", PRIVATE, 3, 64);
        ByteBuffer empty = map("template.bin", READ_WRITE, 0, 0);
        ByteBuffer orphan = map("orphan.bin", READ_WRITE, 0, 64);
        Files.delete(Path.of("orphan.bin"));
        try (FileChannel scratch = FileChannel.open(Path.of("scratch"), CREATE, READ, WRITE, DELETE_ON_CLOSE)) {
            ByteBuffer inScratch = scratch.map(READ_WRITE, 0, 8);
            for (int step = 1; step <= 6; step++) {
                for (ByteBuffer buffer : new ByteBuffer[] {shared, copy, orphan, inScratch}) {
                    buffer.putLong(0, buffer.getLong(0) * 31 + step);
                }
                view.put(view.get(0) + step);
                shared.force();
                ByteBuffer read = ByteBuffer.allocate(8);
                scratch.read(read, 0);
                Steps.print(readOnly.getLong(0) + " " + copy.getLong(0) + " " + orphan.getLong(0) + " "
                        + read.getLong(0) + " " + empty.capacity() + " "
                        + Arrays.hashCode(Files.readAllBytes(Path.of("table.bin"))));
            }
        }
    }

    private static MappedByteBuffer map(String name, FileChannel.MapMode mode, long offset, int bytes)
            throws IOException {
        try (FileChannel channel = FileChannel.open(Path.of(name), CREATE, READ, WRITE)) {
            return channel.map(mode, offset, bytes);
        }
    }
}
