package dev.reprise.bench;

import static java.nio.file.StandardOpenOption.APPEND;
import static org.junit.jupiter.api.Assertions.assertEquals;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class TailTest {
    @Test
    void aLineCountsOnlyOnceItIsWhole(@TempDir Path directory) throws IOException {
        Path file = Files.writeString(directory.resolve("log"), "one\ntw");
        try (Tail tail = new Tail(file)) {
            assertEquals(1, tail.poll());
            Files.writeString(file, "o\nthree\n", APPEND);
            assertEquals(
                    List.of("two", "three"),
                    tail.from(1).stream().map(Line::text).toList());
        }
    }
}
