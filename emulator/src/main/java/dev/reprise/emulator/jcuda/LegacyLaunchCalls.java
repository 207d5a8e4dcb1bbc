package dev.reprise.emulator.jcuda;

import static dev.reprise.emulator.device.Machine.machine;
import static dev.reprise.emulator.jcuda.Pointers.handle;
import static dev.reprise.emulator.jcuda.Pointers.host;
import static jcuda.driver.CUfunction_attribute.CU_FUNC_ATTRIBUTE_MAX_THREADS_PER_BLOCK;

import dev.reprise.emulator.base.Result;
import dev.reprise.emulator.device.Place;
import dev.reprise.emulator.kernel.Dim3;
import java.util.Arrays;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import jcuda.Pointer;
import jcuda.driver.CUfunction;
import jcuda.driver.CUstream;

/** Launches whose shape and parameters are set on the function beforehand. */
public final class LegacyLaunchCalls {
    private static final int MOST_PARAMETER_BYTES = 4096;
    private static final int DEEPEST_BLOCK = 64;

    /** By function. Handles are never reused. */
    private static final Map<Long, Settings> SETTINGS = new ConcurrentHashMap<>();

    private static final class Settings {
        final byte[] parameters = new byte[MOST_PARAMETER_BYTES];
        Dim3 block = new Dim3(0, 0, 0);
        int sharedBytes;
        int parameterBytes;
    }

    private LegacyLaunchCalls() {}

    public static void cuFuncSetBlockShape(CUfunction function, int x, int y, int z) {
        Settings settings = of(function);
        Dim3 block = new Dim3(x, y, z);
        int most = machine().functions.attribute(handle(function), CU_FUNC_ATTRIBUTE_MAX_THREADS_PER_BLOCK);
        Result.INVALID_VALUE.unless(
                block.fits(most, most, DEEPEST_BLOCK) && block.count() <= most, "the block is empty or too large");
        settings.block = block;
    }

    public static void cuFuncSetSharedSize(CUfunction function, int bytes) {
        of(function).sharedBytes = bytes;
    }

    public static void cuParamSetSize(CUfunction function, int bytes) {
        within(function, 0, bytes).parameterBytes = bytes;
    }

    public static void cuParamSeti(CUfunction function, int offset, int value) {
        cuParamSetv(function, offset, Pointer.to(new int[] {value}), Integer.BYTES);
    }

    public static void cuParamSetf(CUfunction function, int offset, float value) {
        cuParamSeti(function, offset, Float.floatToRawIntBits(value));
    }

    public static void cuParamSetv(CUfunction function, int offset, Pointer value, int bytes) {
        Settings settings = within(function, offset, bytes);
        byte[] given = host(value).read(bytes);
        System.arraycopy(given, 0, settings.parameters, offset, given.length);
    }

    public static void cuLaunch(CUfunction function) {
        cuLaunchGrid(function, 1, 1);
    }

    public static void cuLaunchGrid(CUfunction function, int width, int height) {
        cuLaunchGridAsync(function, width, height, new CUstream());
    }

    public static void cuLaunchGridAsync(CUfunction function, int width, int height, CUstream stream) {
        Settings settings = of(function);
        Place parameters = Place.of(Arrays.copyOf(settings.parameters, settings.parameterBytes));
        machine()
                .functions
                .launch(
                        handle(function),
                        new Dim3(width, height, 1),
                        settings.block,
                        settings.sharedBytes,
                        handle(stream),
                        (index, offset) -> parameters.plus(offset));
    }

    private static Settings within(CUfunction function, int offset, int bytes) {
        Settings settings = of(function);
        Result.INVALID_VALUE.unless(
                offset >= 0 && bytes >= 0 && offset <= MOST_PARAMETER_BYTES - bytes,
                "parameters do not reach that far");
        return settings;
    }

    private static Settings of(CUfunction function) {
        long unusedButChecked = machine().functions.module(handle(function));
        return SETTINGS.computeIfAbsent(handle(function), key -> new Settings());
    }
}
