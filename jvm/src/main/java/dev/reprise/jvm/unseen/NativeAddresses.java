package dev.reprise.jvm.unseen;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.LongPredicate;

/** Tells an address from other numbers, so that a refusal can name the field that holds it. */
final class NativeAddresses {
    /** Counts and times in milliseconds are below this, and what {@code malloc} returns is above. */
    private static final long LOWEST = 1L << 44;

    private NativeAddresses() {}

    /** Whether a number lies in the process's writable memory. */
    static LongPredicate now() {
        TreeMap<Long, Long> ends = new TreeMap<>();
        try {
            for (String line : Files.readAllLines(Path.of("/proc/self/maps"), StandardCharsets.ISO_8859_1)) {
                String[] words = line.split("[- ]", 4);
                if (words[2].startsWith("rw")) {
                    ends.put(Long.parseUnsignedLong(words[0], 16), Long.parseUnsignedLong(words[1], 16));
                }
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return number -> {
            Map.Entry<Long, Long> mapping = ends.floorEntry(number);
            return number >= LOWEST && mapping != null && number < mapping.getValue();
        };
    }
}
