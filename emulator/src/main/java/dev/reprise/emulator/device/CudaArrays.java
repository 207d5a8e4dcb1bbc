package dev.reprise.emulator.device;

import dev.reprise.cuda.ArrayDriver;
import dev.reprise.cuda.ArrayShape;
import dev.reprise.cuda.DriverException;
import dev.reprise.emulator.base.Lacking;
import dev.reprise.emulator.base.Result;
import dev.reprise.emulator.kernel.Texture;
import java.util.ArrayList;
import java.util.List;

/** Arrays and mipmapped arrays, within the limits of an H100. */
public final class CudaArrays {
    static final int MAX_WIDTH = 131072;
    static final int MAX_HEIGHT = 65536;
    static final int MAX_SIDE = 16384;

    private static final int MAX_LAYER_SIDE = 32768;
    private static final int MAX_LAYERS = 2048;
    private static final int FACES = 6;
    private static final int GATHER = 8;

    public final TextureObjects objects;
    public final References references;

    private final Machine machine;

    private record Mipmap(Context context, List<Long> levels) implements Handles.Owned {}

    CudaArrays(Machine machine) {
        this.machine = machine;
        objects = new TextureObjects(machine);
        references = new References(machine);
    }

    public long create(ArrayShape shape) {
        synchronized (machine) {
            Context context = machine.contexts.current();
            check(shape);
            return add(context, shape, false);
        }
    }

    public long createMipmap(ArrayShape shape, int count) {
        synchronized (machine) {
            Context context = machine.contexts.current();
            check(shape);
            // Layers and faces do not shrink.
            long depth = shape.level(Integer.SIZE).depth() == shape.depth() ? 1 : shape.depth();
            int most = Long.SIZE - Long.numberOfLeadingZeros(shape.width() | shape.height() | depth);
            List<Long> levels = new ArrayList<>();
            try {
                do {
                    levels.add(add(context, shape.level(levels.size()), true));
                } while (levels.size() < Math.min(most, Integer.toUnsignedLong(count)));
            } catch (DriverException e) {
                levels.forEach(this::remove);
                throw e;
            }
            return machine.handles.add(new Mipmap(context, List.copyOf(levels)));
        }
    }

    public List<Long> levels(long mipmap) {
        synchronized (machine) {
            return machine.handles.get(mipmap, Mipmap.class).levels;
        }
    }

    public ArrayShape shape(long array) {
        synchronized (machine) {
            return get(array).shape();
        }
    }

    /** As the driver does, it accepts a level and leaves it alone. */
    public void destroy(long array) {
        synchronized (machine) {
            if (!get(array).isLevel()) {
                remove(array);
            }
        }
    }

    public void destroyMipmap(long mipmap) {
        synchronized (machine) {
            levels(mipmap).forEach(this::remove);
            machine.handles.remove(mipmap);
        }
    }

    /** One end of a copy of a box, which must lie within the array. */
    public Grid grid(long handle, ArrayDriver.Box box) {
        synchronized (machine) {
            CudaArray array = machine.handles.get(handle, CudaArray.class, Result.INVALID_VALUE);
            ArrayShape shape = array.shape();
            Result.INVALID_VALUE.unless(
                    fits(box.x(), box.rowBytes(), shape.rowBytes())
                            && fits(box.y(), box.rows(), shape.rows())
                            && fits(box.z(), box.slices(), shape.slices()),
                    "the copy does not fit in the array");
            Result.INVALID_VALUE.unless(
                    !shape.isCompressed() || (box.x() | box.rowBytes()) % shape.blockBytes() == 0,
                    "the copy splits a compressed block");
            if (!shape.ownsMemory()) {
                throw Lacking.feature("copies of sparse and deferred-mapping arrays");
            }
            return new Grid(Place.at(array.memory().start), shape.rowBytes(), shape.rows(), handle, box)
                    .from(box.x(), box.y(), box.z());
        }
    }

    CudaArray get(long array) {
        return machine.handles.get(array, CudaArray.class);
    }

    /** What a kernel reads, given the handle of an array or else of a mipmapped array. */
    List<Texture.Level> images(long handle, boolean isMipmap) {
        return (isMipmap ? levels(handle) : List.of(handle))
                .stream().map(level -> get(level).level()).toList();
    }

    static void checkFormat(int format, int channels) {
        ArrayShape texel = new ArrayShape(1, 0, 0, format, channels, 0);
        if (format >= 0x9f && format <= 0xb5) {
            throw Lacking.feature("YUV arrays");
        }
        boolean fitsFormat = format >= 0xc0
                ? channels == 1 << (format - 0xc0) % 3
                : texel.isCompressed() || channels == 1 || channels == 2 || channels == 4;
        Result.INVALID_VALUE.unless(texel.blockBytes() > 0 && fitsFormat, "no such format or number of channels");
    }

    private long add(Context context, ArrayShape shape, boolean isLevel) {
        Mapping memory =
                machine.allocations.allocate(context, Mapping.Kind.ALLOCATED, shape.ownsMemory() ? shape.bytes() : 1);
        return machine.handles.add(new CudaArray(context, shape, memory, isLevel));
    }

    private void remove(long handle) {
        CudaArray array = get(handle);
        array.context().drain();
        machine.addresses.remove(array.memory());
        machine.handles.remove(handle);
    }

    private static boolean fits(long start, long size, long limit) {
        return start >= 0 && size >= 0 && size <= limit - start;
    }

    private static void check(ArrayShape shape) {
        checkFormat(shape.format(), shape.channels());
        long width = shape.width();
        long height = shape.height();
        long depth = shape.depth();
        long side = Math.max(width, height);
        boolean isLayered = (shape.flags() & ArrayShape.LAYERED) != 0;
        boolean valid;
        if ((shape.flags() & ArrayShape.CUBEMAP) != 0) {
            valid = width == height
                    && side <= MAX_LAYER_SIDE
                    && depth > 0
                    && depth % FACES == 0
                    && depth / FACES <= (isLayered ? MAX_LAYERS : 1);
        } else if (isLayered) {
            valid = side <= MAX_LAYER_SIDE && depth > 0 && depth <= MAX_LAYERS;
        } else if (depth != 0) {
            valid = height > 0 && side <= MAX_SIDE && depth <= (side <= MAX_SIDE / 2 ? 2 * MAX_SIDE : MAX_SIDE);
        } else {
            valid = width <= MAX_WIDTH && height <= MAX_HEIGHT;
        }
        Result.INVALID_VALUE.unless(valid && width > 0 && height >= 0 && depth >= 0, "no array has that shape");
        Result.INVALID_VALUE.unless(
                (shape.flags() & ~0xcf) == 0 && ((shape.flags() & GATHER) == 0 || (height > 0 && depth == 0)),
                "no such flags for that array");
    }
}
