package dev.reprise.demo;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ArgumentsTest {
    @ParameterizedTest
    @CsvSource({"4K, 4096", "512m, 536870912", "40G, 42949672960", "999999999G, 1073741822926258176"})
    void sizesAreInBinaryUnits(String size, long bytes) {
        assertEquals(new Arguments(bytes, 7), Arguments.parse(size, "7"));
    }

    @ParameterizedTest
    @CsvSource({
        "64K, expected SIZE and STEPS",
        "64K 1 2, expected SIZE and STEPS",
        "64 1, SIZE must be a whole number",
        "1.5G 1, SIZE must be a whole number",
        "99999999999999G 1, SIZE must be a whole number",
        "3K 1, SIZE must be at least 4K",
        "64K -1, STEPS must be a whole number"
    })
    void badArgumentsAreExplained(String line, String expected) {
        String message = assertThrows(IllegalArgumentException.class, () -> Arguments.parse(line.split(" ")))
                .getMessage();
        assertTrue(message.startsWith(expected), message);
    }
}
