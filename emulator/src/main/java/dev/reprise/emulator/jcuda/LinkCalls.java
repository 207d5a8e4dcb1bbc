package dev.reprise.emulator.jcuda;

import static dev.reprise.emulator.device.Machine.machine;
import static dev.reprise.emulator.jcuda.Pointers.handle;
import static dev.reprise.emulator.jcuda.Pointers.host;
import static dev.reprise.emulator.jcuda.Pointers.setHandle;

import dev.reprise.emulator.base.Result;
import dev.reprise.emulator.device.Place;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import jcuda.Pointer;
import jcuda.driver.CUlinkState;
import jcuda.driver.JITOptions;
import org.jspecify.annotations.Nullable;

/** The linker. Options for the compiler are ignored, as there is none. */
public final class LinkCalls {
    private LinkCalls() {}

    public static void cuLinkCreate(@Nullable JITOptions options, CUlinkState link) {
        setHandle(link, machine().links.create());
    }

    public static void cuLinkAddData(
            CUlinkState link, int type, Pointer data, long size, String name, @Nullable JITOptions options) {
        machine().links.add(handle(link), type, host(data).read(size));
    }

    public static void cuLinkAddFile(CUlinkState link, int type, String file, @Nullable JITOptions options) {
        try {
            machine().links.add(handle(link), type, Files.readAllBytes(Path.of(file)));
        } catch (IOException e) {
            throw Result.FILE_NOT_FOUND.because(e.toString());
        }
    }

    public static void cuLinkComplete(CUlinkState link, Pointer image, long @Nullable [] size) {
        Place linked = machine().links.complete(handle(link));
        setHandle(image, linked.offset());
        if (size != null) {
            size[0] = linked.room();
        }
    }

    public static void cuLinkDestroy(CUlinkState link) {
        machine().links.destroy(handle(link));
    }
}
