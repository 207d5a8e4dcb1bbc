package dev.reprise.emulator;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.reprise.cuda.Driver;
import dev.reprise.cuda.DriverException;
import dev.reprise.emulator.base.Result;
import java.util.ServiceLoader;
import jcuda.driver.CUdeviceptr;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.function.Executable;

/** Gives each test a fresh context, and a way to check a failure of {@link Driver}. */
abstract class OnGpu {
    final Gpu gpu = new Gpu();
    final Driver driver = ServiceLoader.load(Driver.class).findFirst().orElseThrow();

    @AfterEach
    void destroyContext() {
        gpu.close();
    }

    static void assertFails(Result expected, Executable call) {
        assertEquals(expected.code, assertThrows(DriverException.class, call).code());
    }

    static CUdeviceptr pointer(long address) {
        return new CUdeviceptr().withByteOffset(address);
    }
}
