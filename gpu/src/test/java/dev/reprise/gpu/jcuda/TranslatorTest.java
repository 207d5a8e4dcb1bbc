package dev.reprise.gpu.jcuda;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNotEquals;
import static org.junit.jupiter.api.Assertions.assertSame;

import dev.reprise.replay.Handles;
import java.lang.reflect.Method;
import java.util.Arrays;
import jcuda.driver.CUDA_KERNEL_NODE_PARAMS;
import jcuda.driver.CUDA_LAUNCH_PARAMS;
import jcuda.driver.CUfunction;
import jcuda.driver.CUstream;
import jcuda.runtime.cudaStream_t;
import org.junit.jupiter.api.Test;
import org.objectweb.asm.Type;

class TranslatorTest {
    private static final long STABLE = 0x1000;
    private static final long REAL = 0x2000;

    private final Handles handles = new Handles();
    private final Translator translator = new Translator(handles, new Ordinals(), new Object());
    private final CUstream stream = new CUstream() {};

    TranslatorTest() {
        handles.bind(STABLE, REAL);
        NativeObjects.set(stream, STABLE);
    }

    /** Stands in for native methods, which report the value that they see or store one. */
    static final class Library {
        static long seeNative(cudaStream_t stream) {
            return NativeObjects.get(stream);
        }

        static long seeInsideNative(CUDA_LAUNCH_PARAMS[] launches) {
            return NativeObjects.get(launches[0].hStream) + launches[0].gridDimX;
        }

        static void storeNative(cudaStream_t stream, long value) {
            NativeObjects.set(stream, value);
        }

        static void storeInsideNative(CUDA_KERNEL_NODE_PARAMS parameters) {
            parameters.func = new CUfunction();
            NativeObjects.set(parameters.func, REAL);
            parameters.gridDimX = 5;
        }

        private Library() {}
    }

    private Object call(String name, Object... arguments) {
        Method method = Arrays.stream(Library.class.getDeclaredMethods())
                .filter(each -> each.getName().equals(name))
                .findFirst()
                .orElseThrow();
        return translator.invoke(NativeMethod.of(Library.class, name + Type.getMethodDescriptor(method)), arguments);
    }

    @Test
    void launchesShareOneRealCopyOfAHandle() {
        assertEquals(REAL, NativeObjects.get(translator.real(stream)));
        assertSame(translator.real(stream), translator.real(stream));
        assertEquals(STABLE, NativeObjects.get(stream));
    }

    @Test
    void handlesAreRealInOtherLibrariesAndInsideStructs() {
        assertEquals(REAL, call("seeNative", new cudaStream_t(stream)));
        CUDA_LAUNCH_PARAMS[] launches = {new CUDA_LAUNCH_PARAMS()};
        launches[0].hStream = stream;
        launches[0].gridDimX = 1;
        assertEquals(REAL + 1, call("seeInsideNative", (Object) launches));
        assertSame(stream, launches[0].hStream);
    }

    @Test
    void handlesThatNativeCodeStoresAreMadeStable() {
        cudaStream_t result = new cudaStream_t();
        call("storeNative", result, REAL);
        assertEquals(STABLE, NativeObjects.get(result));

        CUDA_KERNEL_NODE_PARAMS parameters = new CUDA_KERNEL_NODE_PARAMS();
        call("storeInsideNative", parameters);
        assertEquals(STABLE, NativeObjects.get(parameters.func));
        assertEquals(5, parameters.gridDimX);
    }

    @Test
    void anotherLibrarysHandleIsNotTakenForARestoredOne() {
        cudaStream_t foreign = new cudaStream_t();
        call("storeNative", foreign, STABLE);
        assertNotEquals(STABLE, NativeObjects.get(foreign));
        assertEquals(STABLE, call("seeNative", foreign));
    }
}
