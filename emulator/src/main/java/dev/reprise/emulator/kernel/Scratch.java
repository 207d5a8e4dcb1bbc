package dev.reprise.emulator.kernel;

import dev.reprise.emulator.base.Raw;
import dev.reprise.emulator.base.Result;
import java.util.Arrays;
import java.util.List;

/** Shared, local or parameter memory. Only the low half of an address counts, so generic addresses work too. */
final class Scratch implements Memory {
    private final String name;
    private byte[] data;

    Scratch(String name, byte[] data) {
        this.name = name;
        this.data = data;
    }

    @Override
    public long load(long address, int bytes) {
        return Raw.get(data, offset(address, bytes), bytes);
    }

    @Override
    public void store(long address, int bytes, long value) {
        Raw.put(data, offset(address, bytes), bytes, value);
    }

    void poison() {
        Arrays.fill(data, Raw.POISON);
    }

    void growTo(int bytes) {
        int old = data.length;
        if (bytes > old) {
            data = Arrays.copyOf(data, bytes);
            Arrays.fill(data, old, bytes, Raw.POISON);
        }
    }

    void copy(int fromBase, List<Span> from, int toBase, List<Span> to) {
        for (int i = 0; i < Math.min(from.size(), to.size()); i++) {
            int bytes = Math.min(from.get(i).bytes(), to.get(i).bytes());
            System.arraycopy(
                    data,
                    fromBase + from.get(i).offset(),
                    data,
                    toBase + to.get(i).offset(),
                    bytes);
        }
    }

    private long offset(long address, int bytes) {
        int at = (int) address;
        if (at < 0 || at > data.length - bytes) {
            throw Result.ILLEGAL_ADDRESS.at(at, "is outside the " + data.length + " bytes of " + name + " memory");
        }
        return Raw.BYTES + at;
    }
}
