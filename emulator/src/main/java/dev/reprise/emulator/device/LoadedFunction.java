package dev.reprise.emulator.device;

import dev.reprise.emulator.isa.Linker;
import dev.reprise.emulator.isa.Symbols;
import dev.reprise.emulator.kernel.Kernel;
import dev.reprise.emulator.ptx.Routine;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A kernel of a loaded module, with its attributes. */
final class LoadedFunction implements Handles.Owned {
    final LoadedModule module;
    final long moduleHandle;
    final Routine routine;

    /** The values of {@code CUfunction_attribute}s that the program has set. */
    final Map<Integer, Integer> attributes = new HashMap<>();

    private @Nullable Kernel kernel;

    LoadedFunction(LoadedModule module, long moduleHandle, Routine routine) {
        this.module = module;
        this.moduleHandle = moduleHandle;
        this.routine = routine;
    }

    @Override
    public Context context() {
        return module.context();
    }

    /** Decoded at first use, so that an instruction that is lacking spoils only the kernels that contain it. */
    Kernel kernel() {
        if (kernel == null) {
            kernel = Linker.link(routine, new Symbols(module.unit, module::addressOf));
        }
        return kernel;
    }

    int maxThreads() {
        return routine.maxThreads == 0 ? Hardware.THREADS_PER_BLOCK : routine.maxThreads;
    }
}
