package dev.reprise.files.open;

import dev.reprise.files.os.Content;
import dev.reprise.files.os.Fd;
import dev.reprise.files.os.Private;
import dev.reprise.files.os.Visit;
import dev.reprise.seam.Region;
import dev.reprise.seam.RegionSink;
import dev.reprise.seam.RegionSource;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** A file that is open but has no name, such as a scratch file. Its content is a region. */
record DeletedFile(int index, long size, Content file) implements Region {
    static void save(int index, Path link, long size, RegionSink sink) throws IOException {
        try (Visit file = new Visit(link)) {
            sink.write(List.of(new DeletedFile(index, size, file)));
        }
    }

    /** Makes it again, without a name, on the directory's file system. */
    static Fd restore(int index, RegionSource source, Path directory) throws IOException {
        Path path = directory.resolve("scratch");
        Fd file = Private.file(path);
        Files.delete(path);
        file.truncate(0);
        source.read(List.of(new DeletedFile(index, source.size(nameOf(index)), file)));
        return file;
    }

    private static String nameOf(int index) {
        return "files/deleted/" + index;
    }

    @Override
    public String name() {
        return nameOf(index);
    }

    @Override
    public Port open(ByteBuffer staging) {
        return new Port() {
            @Override
            public void drain(long offset, int at, int length) {
                try {
                    staging.put(at, file.read(offset, length));
                } catch (IOException e) {
                    throw Capture.failure(e);
                }
            }

            @Override
            public void fill(long offset, int at, int length) {
                byte[] bytes = new byte[length];
                staging.get(at, bytes);
                try {
                    ((Fd) file).write(offset, bytes);
                } catch (IOException e) {
                    throw Reopening.failure(e);
                }
            }
        };
    }
}
