package dev.reprise.emulator.device;

import dev.reprise.cuda.ArrayShape;
import dev.reprise.cuda.TextureSpec;
import dev.reprise.emulator.base.Lacking;
import dev.reprise.emulator.base.Result;
import dev.reprise.emulator.kernel.Sampler;
import dev.reprise.emulator.kernel.Texture;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** Texture and surface objects. As the driver does, it does not check that there is memory behind an address. */
public final class TextureObjects {
    static final int PITCH_ALIGNMENT = 32;

    /** The formats of the uncompressed {@code CUresourceViewFormat}s, each of which has 1, 2 and 4 channels. */
    private static final int[] VIEW_FORMATS = {0x01, 0x08, 0x02, 0x09, 0x03, 0x0a, 0x10, 0x20};

    private final Machine machine;

    TextureObjects(Machine machine) {
        this.machine = machine;
    }

    public long create(TextureSpec spec) {
        synchronized (machine) {
            Context context = machine.contexts.current();
            Result.INVALID_VALUE.unless(
                    spec.type() >= 0
                            && spec.type() <= (spec.isSurface() ? TextureSpec.ARRAY : TextureSpec.PITCHED)
                            && spec.source() != 0,
                    "the resource is missing, or of the wrong type");
            Sampler sampler = new Sampler(Arrays.copyOf(spec.sampler(), TextureSpec.SAMPLER_WORDS));
            Result.INVALID_VALUE.unless(sampler.isValid(), "no such mode or flags");
            if (spec.isOverMemory()) {
                CudaArrays.checkFormat(spec.format(), spec.channels());
                Result.INVALID_VALUE.unless(
                        spec.source() % Hardware.ALIGNMENT == 0 && spec.pitch() % PITCH_ALIGNMENT == 0,
                        "the address or the pitch is not aligned for a texture");
            }
            return context.textures.add(spec, new Texture(viewed(images(spec), spec.view()), sampler));
        }
    }

    public TextureSpec spec(long value, boolean isSurface) {
        synchronized (machine) {
            TextureSpec s = machine.contexts.current().textures.spec(value, isSurface);
            // The driver does not give the border colour back.
            int[] sampler = Arrays.copyOf(Arrays.copyOf(s.sampler(), TextureSpec.BORDER_COLOR), s.sampler().length);
            return new TextureSpec(
                    s.type(),
                    s.source(),
                    s.format(),
                    s.channels(),
                    s.width(),
                    s.height(),
                    s.pitch(),
                    sampler,
                    s.view());
        }
    }

    /** As the driver does, it accepts any value, and lets work in flight still use the object. */
    public void destroy(long value, boolean isSurface) {
        synchronized (machine) {
            Context context = machine.contexts.current();
            context.drain();
            context.textures.remove(value, isSurface);
        }
    }

    List<Texture.Level> images(TextureSpec spec) {
        if (!spec.isOverMemory()) {
            return machine.arrays.images(spec.source(), spec.type() == TextureSpec.MIPMAP);
        }
        int texelBytes = new ArrayShape(1, 0, 0, spec.format(), spec.channels(), 0).blockBytes();
        long width = spec.type() == TextureSpec.LINEAR ? spec.width() / texelBytes : spec.width();
        ArrayShape shape = new ArrayShape(width, spec.height(), 0, spec.format(), spec.channels(), 0);
        return List.of(new Texture.Level(spec.source(), shape, spec.pitch()));
    }

    private static List<Texture.Level> viewed(List<Texture.Level> levels, long[] view) {
        if (view.length == 0) {
            return levels;
        }
        if (view[0] > 3L * VIEW_FORMATS.length || view[6] != 0) {
            throw Lacking.feature("views that are compressed or leave out layers");
        }
        Result.INVALID_VALUE.unless(
                view[0] >= 0 && view[4] >= 0 && view[4] <= view[5] && view[5] < levels.size(), "no such view");
        List<Texture.Level> seen = new ArrayList<>();
        for (Texture.Level level : levels.subList((int) view[4], (int) view[5] + 1)) {
            ArrayShape own = level.shape();
            int index = (int) view[0] - 1;
            ArrayShape shape = index < 0
                    ? own
                    : new ArrayShape(
                            own.width(),
                            own.height(),
                            own.depth(),
                            VIEW_FORMATS[index / 3],
                            1 << index % 3,
                            own.flags());
            Result.INVALID_VALUE.unless(shape.blockBytes() == own.blockBytes(), "the view's texels have another size");
            seen.add(new Texture.Level(level.address(), shape, level.pitch()));
        }
        return seen;
    }
}
