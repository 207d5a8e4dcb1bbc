package dev.reprise.gpu.arrays;

import dev.reprise.cuda.ArrayDriver;
import dev.reprise.cuda.ArrayShape;
import dev.reprise.cuda.TextureSpec;
import dev.reprise.replay.Handles;
import dev.reprise.seam.RepriseException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;

/**
 * Gives a context's textures and surfaces the values that they had. A new context hands values out in rising order, so
 * the objects are made in that order, with fillers that hold the gaps until all are there.
 */
final class TextureValues {
    private static final ArrayShape SMALLEST = new ArrayShape(1, 1, 0, 0x20, 1, ArrayShape.SURFACE);

    private TextureValues() {}

    static void create(ArrayDriver driver, Handles handles, SortedMap<Long, TextureObject> objects) {
        if (objects.isEmpty()) {
            return;
        }
        long blank = driver.arrayCreate(SMALLEST);
        TextureSpec filler = TextureSpec.over(blank, false);
        List<Long> fillers = new ArrayList<>();
        long last = 0;
        for (Map.Entry<Long, TextureObject> entry : objects.entrySet()) {
            long wanted = entry.getKey();
            while (last + 1 < wanted) {
                last = driver.objectCreate(filler);
                fillers.add(last);
            }
            TextureSpec spec = entry.getValue().spec();
            if (entry.getValue().isOrphan()) {
                spec = TextureSpec.over(blank, spec.isSurface());
            } else if (!spec.isOverMemory()) {
                spec = spec.withSource(handles.real(spec.source()));
            }
            last = driver.objectCreate(spec);
            if (last != wanted) {
                throw new RepriseException("Cannot give the program's " + (spec.isSurface() ? "surface" : "texture")
                        + " object " + wanted + " its value again, which kernels may hold: the driver gave " + last
                        + ". Restore it with the driver version and the kind of GPU that it was saved on.");
            }
        }
        for (long value : fillers) {
            driver.objectDestroy(value, false);
        }
        driver.arrayDestroy(blank);
    }
}
