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
 * One context's texture and surface objects, and its references. Values are handed out as an H100's driver does: the
 * lowest free one of a block, then of the next block, round a table that grows when it is nearly full.
 */
final class TextureTable implements Textures {
    private static final int BLOCK = 64;
    private static final int STEP = 1 << 16;
    private static final int RESERVE = 1 << 13;

    final IdentityHashMap<Symbol.Reference, References.Reference> references = new IdentityHashMap<>();

    private final Map<Long, Entry> objects = new HashMap<>();
    private final BitSet taken = new BitSet();
    private int size = STEP;
    private int block = 1;

    private record Entry(TextureSpec spec, Texture texture) {}

    long add(TextureSpec spec, Texture texture) {
        int value = taken.nextClearBit(block);
        if (value >= size) {
            value = taken.nextClearBit(1);
        }
        taken.set(value);
        objects.put((long) value, new Entry(spec, texture));
        block = value - (value - 1) % BLOCK;
        if (size - objects.size() <= RESERVE + 1) {
            block = size + 1;
            size += STEP;
        }
        return value;
    }

    void remove(long value, boolean isSurface) {
        if (find(value, isSurface) != null) {
            objects.remove(value);
            taken.clear((int) value);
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
