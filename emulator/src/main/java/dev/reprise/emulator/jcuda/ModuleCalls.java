package dev.reprise.emulator.jcuda;

import static dev.reprise.emulator.device.Machine.machine;
import static dev.reprise.emulator.jcuda.Pointers.handle;
import static dev.reprise.emulator.jcuda.Pointers.host;
import static dev.reprise.emulator.jcuda.Pointers.setAddress;
import static dev.reprise.emulator.jcuda.Pointers.setHandle;

import dev.reprise.emulator.base.Raw;
import dev.reprise.emulator.base.Result;
import dev.reprise.emulator.device.Allocations;
import dev.reprise.emulator.device.Place;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import jcuda.Pointer;
import jcuda.driver.CUdeviceptr;
import jcuda.driver.CUfunction;
import jcuda.driver.CUmodule;
import jcuda.driver.JITOptions;
import org.jspecify.annotations.Nullable;

/** Modules. Options for the compiler are ignored, as there is none. */
public final class ModuleCalls {
    private ModuleCalls() {}

    public static void cuModuleLoad(CUmodule module, String file) {
        machine().contexts.resolve(0);
        try {
            cuModuleLoadData(module, Files.readAllBytes(Path.of(file)));
        } catch (IOException | InvalidPathException e) {
            throw Result.FILE_NOT_FOUND.because(e.toString());
        }
    }

    public static void cuModuleLoadData(CUmodule module, byte[] image) {
        setHandle(module, machine().modules.load(image));
    }

    public static void cuModuleLoadDataEx(CUmodule module, Pointer image, int count, int[] options, Pointer values) {
        cuModuleLoadDataJIT(module, image, null);
    }

    public static void cuModuleLoadDataJIT(CUmodule module, Pointer image, @Nullable JITOptions options) {
        Place place = host(image);
        long length = place.room();
        // Of native memory, such as the linker's image, only the zero byte tells the end.
        while (place.room() == 0
                && place.array() == null
                && place.offset() != 0
                && Raw.get(null, place.offset() + length, 1) != 0) {
            length++;
        }
        cuModuleLoadData(module, new Place(place.array(), place.offset(), length, place.buffer()).read(length));
    }

    public static void cuModuleUnload(CUmodule module) {
        machine().modules.unload(handle(module));
    }

    public static void cuModuleGetFunction(CUfunction function, CUmodule module, String name) {
        setHandle(function, machine().modules.function(handle(module), name));
    }

    public static void cuModuleGetGlobal(
            @Nullable CUdeviceptr pointer, long @Nullable [] bytes, CUmodule module, String name) {
        Allocations.Info variable = machine().modules.global(handle(module), name);
        setAddress(pointer, variable.start());
        if (bytes != null) {
            bytes[0] = variable.bytes();
        }
    }
}
