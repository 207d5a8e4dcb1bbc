package dev.reprise.gpu;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.lang.reflect.Method;
import java.util.Arrays;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;
import jcuda.driver.JCudaDriver;
import jcuda.nvrtc.JNvrtc;
import jcuda.runtime.JCuda;
import org.junit.jupiter.api.Test;

class CallTableTest {
    @Test
    void everyListedCallExists() {
        Set<String> unknown = new TreeSet<>(CallTable.listed());
        Stream.of(JCudaDriver.class, JCuda.class, JNvrtc.class)
                .flatMap(type -> Arrays.stream(type.getMethods()))
                .map(Method::getName)
                .forEach(unknown::remove);
        assertEquals(Set.of(), unknown);
    }

    @Test
    void aCallThatIsNotListedIsRefused() {
        assertEquals(Treatment.REFUSED, CallTable.treatment("cuGraphCreate"));
        assertEquals(Treatment.REFUSED, CallTable.treatment("cublasCreate"));
    }

    @Test
    void onlyJcudasOwnClassesAndLibrariesAreBindings() {
        assertTrue(Gpu.isBinding("jcuda.driver.JCudaDriver"));
        assertTrue(Gpu.isBinding("jcuda.LibUtils"));
        assertFalse(Gpu.isBinding("jcuda.Pointer"));
        assertFalse(Gpu.isBinding("jcuda.samples.JCudaVectorAdd"));
        assertTrue(Gpu.isBindingLibrary("/tmp/libJCudaDriver-12.6.0-linux-x86_64.so"));
        assertFalse(Gpu.isBindingLibrary("/tmp/libJCudaDriver-12.6.0/libother.so"));
    }
}
