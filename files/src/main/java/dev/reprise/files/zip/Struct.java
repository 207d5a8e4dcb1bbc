package dev.reprise.files.zip;

import static dev.reprise.jvm.vm.Internals.UNSAFE;

import dev.reprise.jvm.stream.Input;
import dev.reprise.jvm.stream.Output;

/** A C struct, or an array, at an address. */
record Struct(long address) {
    int intAt(int offset) {
        return UNSAFE.getInt(address + offset);
    }

    long longAt(int offset) {
        return UNSAFE.getLong(address + offset);
    }

    void putLong(int offset, long value) {
        UNSAFE.putLong(address + offset, value);
    }

    Struct follow(int pointer) {
        return new Struct(longAt(pointer));
    }

    /** The ranges are pairs of a first offset and an end. */
    void write(Output out, int... ranges) {
        for (int i = 0; i < ranges.length; i += 2) {
            out.writeRaw(null, address + ranges[i], ranges[i + 1] - ranges[i]);
        }
    }

    void read(Input in, int... ranges) {
        for (int i = 0; i < ranges.length; i += 2) {
            in.readRaw(null, address + ranges[i], ranges[i + 1] - ranges[i]);
        }
    }
}
