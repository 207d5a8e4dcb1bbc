package dev.reprise.emulator.device;

import dev.reprise.cuda.TextureSpec;
import dev.reprise.emulator.base.Result;
import dev.reprise.emulator.kernel.Texture;
import dev.reprise.emulator.kernel.Textures;
import dev.reprise.emulator.ptx.Symbol;
import java.util.BitSet;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * One context's texture and surface objects, and its references. As on a GPU, values count up from 1, and those of
 * destroyed objects come round again only later.
 */
final class TextureTable implements Textures {
    private static final int RETIRED_AT_MOST = 64;

    final Map<Symbol.Reference, References.Reference> references = new IdentityHashMap<>();

    private final Map<Long, Entry> objects = new HashMap<>();
    private final BitSet taken = new BitSet();
    private final BitSet retired = new BitSet();

    private record Entry(TextureSpec spec, Texture texture) {}

    long add(TextureSpec spec, Texture texture) {
        if (retired.cardinality() > RETIRED_AT_MOST) {
            taken.andNot(retired);
            retired.clear();
        }
        int value = taken.nextClearBit(1);
        taken.set(value);
        objects.put((long) value, new Entry(spec, texture));
        return value;
    }

    void remove(long value, boolean isSurface) {
        if (find(value, isSurface) != null) {
            objects.remove(value);
            retired.set((int) value);
        }
    }

    TextureSpec spec(long value, boolean isSurface) {
        return get(value, isSurface, Result.INVALID_VALUE).spec;
    }

    @Override
    public Texture object(long value, boolean isSurface) {
        return get(value, isSurface, Result.ILLEGAL_ADDRESS).texture;
    }

    @Override
    public Texture reference(Symbol.Reference symbol) {
        References.Reference reference = references.get(symbol);
        if (reference == null || reference.binding == null) {
            throw Result.ILLEGAL_ADDRESS.because("a texture or surface reference is bound to nothing");
        }
        return reference.texture();
    }

    private @Nullable Entry find(long value, boolean isSurface) {
        Entry entry = objects.get(value);
        return entry != null && entry.spec.isSurface() == isSurface ? entry : null;
    }

    private Entry get(long value, boolean isSurface, Result otherwise) {
        Entry entry = find(value, isSurface);
        if (entry == null) {
            throw otherwise.at(value, "is not a live " + (isSurface ? "surface" : "texture") + " of this context");
        }
        return entry;
    }
}
