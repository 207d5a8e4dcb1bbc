package dev.reprise.seam;

import static org.junit.jupiter.api.Assertions.assertEquals;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class UnitsTest {
    @ParameterizedTest
    @CsvSource({"0, 0 bytes", "1023, 1023 bytes", "1536, 1.5 KiB", "1048575, 1.0 MiB", "9223372036854775807, 8.0 EiB"})
    void bytesGetTheLargestUnitThatFits(long bytes, String expected) {
        assertEquals(expected, Units.bytes(bytes));
    }
}
