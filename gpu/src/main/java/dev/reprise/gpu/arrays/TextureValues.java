package dev.reprise.gpu.arrays;

import dev.reprise.cuda.ArrayDriver;
import dev.reprise.cuda.ArrayShape;
import dev.reprise.cuda.Driver;
import dev.reprise.cuda.TextureSpec;
import dev.reprise.replay.Handles;
import dev.reprise.seam.RepriseException;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;

/**
 * Gives a context's textures and surfaces the values that they had. No call asks for a value, but the driver hands out
 * free ones in rising order. So each object is made when its value should be next, and fillers use up those between.
 *
 * <p>The driver starts again from the lowest at the end of its table, and enlarges the table only when it is nearly
 * full. So old fillers are destroyed to reach the table's last values, and kept to reach those beyond it.
 */
final class TextureValues {
    private static final ArrayShape SMALLEST = new ArrayShape(1, 1, 0, 0x20, 1, ArrayShape.SURFACE);
    private static final int TABLE = 1 << 16;
    private static final int ROUNDS = 4;

    /** Enough that the driver has moved on from the values of older ones, and does not give those next. */
    private static final int RECENT_FILLERS = 1024;

    private final Driver driver;
    private final ArrayDriver arrays;
    private final long blank;
    private final TextureSpec filler;
    private final SortedMap<Long, TextureSpec> missing = new TreeMap<>();
    private final Set<Long> taken = new HashSet<>();
    private final Deque<Filler> fillers = new ArrayDeque<>();

    private record Filler(long value, boolean isSurface) {}

    private TextureValues(Driver driver) {
        this.driver = driver;
        this.arrays = driver.arrays();
        this.blank = arrays.arrayCreate(SMALLEST);
        this.filler = TextureSpec.over(blank, false);
    }

    /** Works in the current context. */
    static void create(Driver driver, Handles handles, Map<Long, TextureObject> objects) {
        if (!objects.isEmpty()) {
            new TextureValues(driver).create(handles, objects);
        }
    }

    private void create(Handles handles, Map<Long, TextureObject> objects) {
        for (Map.Entry<Long, TextureObject> object : objects.entrySet()) {
            TextureSpec spec = object.getValue().spec();
            if (object.getValue().isOrphan()) {
                spec = TextureSpec.over(blank, spec.isSurface());
            } else if (!spec.isOverMemory()) {
                spec = spec.withSource(handles.real(spec.source()));
            }
            missing.put(object.getKey(), spec);
        }
        sweep();
        if (!missing.isEmpty()) {
            throw new RepriseException("Cannot give the program's texture or surface object " + missing.firstKey()
                    + " its value again, which kernels may hold: this driver does not hand it out. Restore it with the"
                    + " driver version and the kind of GPU that it was saved on.");
        }
        keepFillers(0);
        arrays.arrayDestroy(blank);
    }

    private void sweep() {
        long last = 0;
        long highest = 0;
        boolean hasWrapped = false;
        for (long tries = ROUNDS * (missing.lastKey() + TABLE); tries > 0 && !missing.isEmpty(); tries--) {
            long expected = last + 1;
            while (taken.contains(expected)) {
                expected++;
            }
            TextureSpec spec = missing.getOrDefault(expected, filler);
            long value = arrays.objectCreate(spec);
            hasWrapped |= value < last;
            highest = Math.max(highest, value);
            last = value;
            if (!missing.containsKey(value)) {
                taken.add(value);
                fillers.add(new Filler(value, spec.isSurface()));
                if (!hasWrapped || highest > missing.lastKey()) {
                    keepFillers(RECENT_FILLERS);
                }
            } else if (value == expected) {
                taken.add(value);
                missing.remove(value);
            } else {
                // Another object's value. It is free again, and next, once the GPU has caught up.
                arrays.objectDestroy(value, spec.isSurface());
                driver.ctxSynchronize();
                last--;
            }
        }
    }

    private void keepFillers(int most) {
        while (fillers.size() > most) {
            Filler oldest = fillers.remove();
            arrays.objectDestroy(oldest.value, oldest.isSurface);
            taken.remove(oldest.value);
        }
    }
}
