package dev.reprise.suite.programs;

import static dev.reprise.suite.programs.Cuda.function;
import static dev.reprise.suite.programs.Cuda.module;
import static dev.reprise.suite.programs.Cuda.ok;
import static dev.reprise.suite.programs.Cuda.show;
import static dev.reprise.suite.programs.Texels.floats;
import static dev.reprise.suite.programs.Texels.over;
import static dev.reprise.suite.programs.Texels.sample;
import static dev.reprise.suite.programs.Texels.stored;
import static dev.reprise.suite.programs.Texels.texture;
import static jcuda.driver.JCudaDriver.cuTexObjectDestroy;

import dev.reprise.suite.Steps;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import jcuda.driver.CUDA_RESOURCE_DESC;
import jcuda.driver.CUdeviceptr;
import jcuda.driver.CUfunction;
import jcuda.driver.CUtexObject;

/** A long run leaves textures with values at the end of the driver's table, and a large one beyond it. */
public final class ManyTextures {
    private ManyTextures() {}

    public static void main(String[] args) throws Exception {
        Cuda.context();
        CUfunction kernel = function(module("textures.ptx"), "sampleFloats");
        CUDA_RESOURCE_DESC passing = over(floats(4), 4);
        List<CUdeviceptr> kept = new ArrayList<>();
        Deque<CUtexObject> recent = new ArrayDeque<>();
        for (int i = 1; i <= 60_000; i++) {
            recent.add(texture(passing));
            if (recent.size() > 200) {
                ok(cuTexObjectDestroy(recent.remove()));
            }
            if (i % 20_000 == 0) {
                kept.add(stored(texture(over(floats(4 + kept.size()), 4))));
            }
        }
        Steps.cut();

        // The first value of the larger table is one that a restore does not expect next.
        CUDA_RESOURCE_DESC lasting = over(floats(9), 4);
        CUtexObject beyond = texture(lasting);
        while (valueOf(beyond) < 1 << 16) {
            recent.add(beyond);
            beyond = texture(lasting);
        }
        kept.add(stored(beyond));
        recent.forEach(texture -> ok(cuTexObjectDestroy(texture)));
        Steps.cut();

        kept.forEach(stored -> show("kept", sample(kernel, stored, Texels.Geometry.LINEAR, 0, 0, 0, 3, 0, 0)));
    }

    /** JCuda shows it only in hexadecimal, at the end of the object's text. */
    private static long valueOf(CUtexObject texture) {
        String text = texture.toString();
        return Long.parseLong(text.substring(text.indexOf("0x") + 2, text.indexOf(']')), 16);
    }
}
