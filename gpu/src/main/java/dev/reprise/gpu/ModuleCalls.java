package dev.reprise.gpu;

import dev.reprise.gpu.image.ModuleImage;
import dev.reprise.gpu.jcuda.Call;
import dev.reprise.gpu.jcuda.JitOptions;
import dev.reprise.gpu.jcuda.Pointers;
import dev.reprise.replay.Entry.Function;
import dev.reprise.replay.Entry.FunctionAttribute;
import dev.reprise.replay.Entry.FunctionCacheConfig;
import dev.reprise.replay.Entry.LoadedModule;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.Arrays;
import java.util.Map;
import java.util.Set;

/** Follows the calls that load modules and set up their functions. */
final class ModuleCalls {
    /** The {@code CUjit_option}s that only report: wall time, the two logs and verbosity. */
    private static final Set<Integer> REPORTING = Set.of(2, 3, 4, 5, 6, 12);

    /** Those that take an integer and shape the code: registers, threads, optimisation, target, debugging, caching. */
    private static final Set<Integer> SHAPING = Set.of(0, 1, 7, 8, 9, 10, 11, 13, 14, 15, 16, 30, 31, 32, 33);

    private ModuleCalls() {}

    static void loadFile(CudaState state, Call call) {
        long module = call.create();
        if (module != 0) {
            // Not a channel, which an interrupt of the program's thread would close.
            try (InputStream file = new FileInputStream((String) call.argument(1))) {
                record(state, call, module, file.readAllBytes(), Map.of());
            } catch (IOException e) {
                record(state, call, module, new byte[0], Map.of());
                refuse(
                        state,
                        module,
                        "Reprise could not read the file that cuModuleLoad loaded: " + e.getMessage()
                                + ". Load the module with cuModuleLoadData.");
            }
        }
    }

    static void loadBytes(CudaState state, Call call) {
        long module = call.create();
        if (module != 0) {
            record(state, call, module, ((byte[]) call.argument(1)).clone(), Map.of());
        }
    }

    static void loadWithOptions(CudaState state, Call call) {
        loadFromPointer(state, call, JitOptions.of(call.intAt(2), call.optional(3), call.optional(4)));
    }

    static void loadWithJitOptions(CudaState state, Call call) {
        loadFromPointer(state, call, JitOptions.of(call.optional(2)));
    }

    static void getFunction(CudaState state, Call call) {
        long module = call.handleAt(1);
        long function = call.create();
        if (function != 0) {
            state.record(call, new Function(function, module, (String) call.argument(2)));
        }
    }

    static void setAttribute(CudaState state, Call call) {
        if (call.proceed()) {
            state.record(call, new FunctionAttribute(call.handleAt(0), call.intAt(1), call.intAt(2)));
        }
    }

    static void setCacheConfig(CudaState state, Call call) {
        if (call.proceed()) {
            state.record(call, new FunctionCacheConfig(call.handleAt(0), call.intAt(1)));
        }
    }

    /** @param options as they were before the call, which overwrites some with results */
    private static void loadFromPointer(CudaState state, Call call, Map<Integer, Integer> options) {
        long module = call.create();
        if (module != 0) {
            byte[] image = Pointers.arrayBytes(call.argument(1));
            if (image == null) {
                image = ModuleImage.copyFrom(Pointers.address(call.argument(1)));
            }
            record(state, call, module, image, options);
        }
    }

    private static void record(CudaState state, Call call, long module, byte[] image, Map<Integer, Integer> options) {
        int[] keys = new int[options.size()];
        long[] values = new long[options.size()];
        int kept = 0;
        for (Map.Entry<Integer, Integer> option : options.entrySet()) {
            if (SHAPING.contains(option.getKey())) {
                keys[kept] = option.getKey();
                values[kept++] = option.getValue();
            } else if (!REPORTING.contains(option.getKey())) {
                refuse(
                        state,
                        module,
                        "The program gave " + call.name() + " the CUjit_option " + option.getKey()
                                + ", which Reprise cannot save. Load the module without it.");
            }
        }
        long context = state.currentContext();
        state.record(
                call, new LoadedModule(module, context, image, Arrays.copyOf(keys, kept), Arrays.copyOf(values, kept)));
    }

    private static void refuse(CudaState state, long module, String reason) {
        state.obstacles.add(module, reason, reason);
    }
}
