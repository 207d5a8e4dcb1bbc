package dev.reprise.emulator;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.regex.Pattern;
import jcuda.driver.CUmodule;

/** Runs the kernels that follow {@code kernels/corpus.h}. */
final class Corpus {
    static final int THREADS = 512;
    private static final int COLUMNS = 8;
    private static final Pattern ENTRY = Pattern.compile("\\.entry (?!approximate)(\\w+)");

    private Corpus() {}

    static Map<String, long[]> runAll(Gpu gpu) {
        Map<String, long[]> outputs = new LinkedHashMap<>();
        for (String file : List.of("programs", "programs-debug", "maths")) {
            String ptx = Gpu.resource("kernels/" + file + ".ptx");
            CUmodule module = gpu.load(ptx);
            ENTRY.matcher(ptx)
                    .results()
                    .map(entry -> entry.group(1))
                    .forEach(name -> outputs.put(file + " " + name, run(gpu, module, name)));
        }
        return outputs;
    }

    static long[] run(Gpu gpu, CUmodule module, String kernel) {
        return gpu.run(
                gpu.function(module, kernel), 16, new Random(1).longs(THREADS).toArray(), THREADS * COLUMNS);
    }
}
