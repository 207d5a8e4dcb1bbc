package dev.reprise.emulator;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;

class GoldenTest {
    @TestFactory
    Stream<DynamicTest> instructionsGiveTheGpusBits() {
        return compare("instructions");
    }

    @TestFactory
    Stream<DynamicTest> compiledKernelsGiveTheGpusBits() {
        return compare("kernels");
    }

    @TestFactory
    Stream<DynamicTest> callsGiveTheRealDriversResults() {
        return compare("calls");
    }

    private static Stream<DynamicTest> compare(String file) {
        Map<String, String> recorded = Golden.recorded(file);
        Map<String, String> observed = Golden.observe(file);
        assertEquals(recorded.keySet(), observed.keySet());
        return recorded.keySet().stream()
                .map(name -> dynamicTest(name, () -> assertEquals(recorded.get(name), observed.get(name), name)));
    }
}
