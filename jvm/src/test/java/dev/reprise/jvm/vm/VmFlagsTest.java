package dev.reprise.jvm.vm;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNull;

import com.sun.management.HotSpotDiagnosticMXBean;
import java.lang.management.ManagementFactory;
import java.util.Objects;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class VmFlagsTest {
    @ParameterizedTest
    @ValueSource(strings = {"Tier3DelayOn", "Tier4InvocationThreshold"})
    void findsTheValueThatTheJvmReports(String name) {
        String reported = ManagementFactory.getPlatformMXBean(HotSpotDiagnosticMXBean.class)
                .getVMOption(name)
                .getValue();

        assertEquals(
                Integer.parseInt(reported),
                Objects.requireNonNull(VmFlags.find(name)).getInt(0));
    }

    @Test
    void anUnknownFlagIsNotFound() {
        assertNull(VmFlags.find("NoSuchFlag"));
    }
}
