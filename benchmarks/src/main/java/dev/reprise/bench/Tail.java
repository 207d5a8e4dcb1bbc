package dev.reprise.bench;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** The whole lines written so far to a growing file. */
final class Tail implements AutoCloseable {
    private final InputStream in;
    private final byte[] buffer = new byte[1 << 16];
    private final ByteArrayOutputStream partial = new ByteArrayOutputStream();
    private final List<Line> lines = new ArrayList<>();

    Tail(Path file) throws IOException {
        in = Files.newInputStream(file);
    }

    /** Takes in what has been written since the last call, and returns the number of lines. */
    synchronized int poll() {
        try {
            for (int count = in.read(buffer); count > 0; count = in.read(buffer)) {
                long now = System.nanoTime();
                for (int i = 0; i < count; i++) {
                    if (buffer[i] == '\n') {
                        lines.add(new Line(partial.toString(UTF_8), now));
                        partial.reset();
                    } else {
                        partial.write(buffer[i]);
                    }
                }
            }
            return lines.size();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    synchronized List<Line> from(int first) {
        int count = poll();
        return List.copyOf(lines.subList(first, count));
    }

    @Override
    public void close() throws IOException {
        in.close();
    }
}
