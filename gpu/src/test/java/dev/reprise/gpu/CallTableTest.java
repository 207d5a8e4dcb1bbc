package dev.reprise.gpu;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.lang.reflect.Modifier;
import java.util.Arrays;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;
import jcuda.driver.JCudaDriver;
import jcuda.nvrtc.JNvrtc;
import jcuda.runtime.JCuda;
import org.junit.jupiter.api.Test;

class CallTableTest {
    private static Set<String> nativeCalls() {
        Set<String> calls = new TreeSet<>();
        Stream.of(JCudaDriver.class, JCuda.class, JNvrtc.class)
                .flatMap(type -> Arrays.stream(type.getDeclaredMethods()))
                .filter(method -> Modifier.isNative(method.getModifiers()))
                .forEach(method -> calls.add(method.getName().replaceFirst("Native$", "")));
        return calls;
    }

    @Test
    void everyNativeMethodIsClassified() {
        Set<String> missing = nativeCalls();
        missing.removeAll(CallTable.listed());
        assertEquals(Set.of(), missing);
    }

    @Test
    void everyHandlerExists() throws ReflectiveOperationException {
        for (Row row : CallTable.rows()) {
            assertTrue(
                    row.hasHandler()
                            ? Modifier.isStatic(row.handler().getModifiers())
                            : row.verdict != Row.Verdict.SAVED);
        }
    }

    @Test
    void aCallThatIsNotListedIsRefused() {
        assertEquals(Row.Verdict.REFUSED, CallTable.row("cudnnCreate").verdict);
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
