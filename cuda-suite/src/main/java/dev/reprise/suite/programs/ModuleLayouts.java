package dev.reprise.suite.programs;

import static dev.reprise.suite.programs.Cuda.digest;
import static dev.reprise.suite.programs.Cuda.ok;
import static dev.reprise.suite.programs.Cuda.show;
import static jcuda.driver.JCudaDriver.cuMemcpyHtoD;
import static jcuda.driver.JCudaDriver.cuModuleLoadData;
import static jcuda.driver.JCudaDriver.cuModuleUnload;

import dev.reprise.suite.Steps;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import jcuda.Pointer;
import jcuda.driver.CUdeviceptr;
import jcuda.driver.CUmodule;

/** Modules with variables of all sizes come and go, and leave the driver's memory in pieces. */
public final class ModuleLayouts {
    private static final int[] SMALL = {4, 4, 200, 600, 1000, 5000, 70_000};
    private static final int[] ANY = {4, 600, 700_000, 1 << 20, 3 << 19, 3 << 20, 10 << 20, 34 << 20};

    private record Loaded(CUmodule module, List<CUdeviceptr> variables) {}

    private ModuleLayouts() {}

    public static void main(String[] args) throws Exception {
        Cuda.context();
        Random random = new Random(Long.getLong("seed", 1));
        List<Loaded> loaded = new ArrayList<>();
        for (int[] sizes : List.of(SMALL, SMALL, ANY)) {
            for (int step = 0; step < 10; step++) {
                if (loaded.size() > 1 && random.nextInt(5) < 2) {
                    ok(cuModuleUnload(loaded.remove(random.nextInt(loaded.size())).module));
                } else {
                    loaded.add(load(random, sizes));
                }
            }
            Steps.cut();

            List<String> digests = new ArrayList<>();
            for (Loaded each : loaded) {
                for (int i = 0; i < each.variables.size(); i++) {
                    boolean stayed = each.variables.get(i).equals(Tally.variable(each.module, "v" + i));
                    digests.add(stayed ? digest(each.variables.get(i), 1) : "moved");
                }
            }
            show(digests.size() + " variables", digests.hashCode());
        }
    }

    private static Loaded load(Random random, int[] sizes) {
        StringBuilder ptx = new StringBuilder(".version 7.0\n.target sm_50\n.address_size 64\n");
        int count = 1 + random.nextInt(4);
        for (int i = 0; i < count; i++) {
            int bytes = sizes[random.nextInt(sizes.length)];
            String space = bytes < 1000 && random.nextInt(4) == 0 ? "const" : "global";
            ptx.append(".visible .%s .align 4 .b8 v%d[%d];\n".formatted(space, i, bytes));
        }
        Loaded loaded = new Loaded(new CUmodule(), new ArrayList<>());
        ok(cuModuleLoadData(loaded.module, ptx.toString()));
        for (int i = 0; i < count; i++) {
            loaded.variables.add(Tally.variable(loaded.module, "v" + i));
            ok(cuMemcpyHtoD(loaded.variables.get(i), Pointer.to(new int[] {random.nextInt()}), 4));
        }
        return loaded;
    }
}
