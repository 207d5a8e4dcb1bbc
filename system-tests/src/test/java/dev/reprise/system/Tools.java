package dev.reprise.system;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.util.spi.ToolProvider;
import java.util.stream.Stream;

/** The JDK's own tools, for programs that a test builds itself. */
final class Tools {
    private Tools() {}

    static void run(String tool, Object... arguments) {
        String[] words = Stream.of(arguments).map(Object::toString).toArray(String[]::new);
        assertEquals(0, ToolProvider.findFirst(tool).orElseThrow().run(System.out, System.err, words));
    }
}
