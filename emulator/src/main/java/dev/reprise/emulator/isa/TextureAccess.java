package dev.reprise.emulator.isa;

import dev.reprise.emulator.base.Result;
import dev.reprise.emulator.kernel.Memory;
import dev.reprise.emulator.kernel.Texture;
import dev.reprise.emulator.kernel.Textures;
import dev.reprise.emulator.kernel.Warp;
import dev.reprise.emulator.ptx.Operand;
import dev.reprise.emulator.ptx.Symbol;
import dev.reprise.emulator.ptx.Type;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Texture fetches, and unformatted surface loads and stores. */
final class TextureAccess {
    private final Decoder d;
    private final boolean isSurface;
    private final boolean isCube;
    private final Symbol.@Nullable Reference reference;

    // Slots. A geometry without layers has the constant 0 for its layer.
    private final int object;
    private final int layer;
    private final int[] coordinates;

    private TextureAccess(Decoder d, int operand, Type coordinate) {
        this.d = d;
        isSurface = !d.opcode.equals("tex");
        String geometry = d.modifiers.oneOf("1d", "2d", "3d", "a1d", "a2d", "cube", "acube");
        List<Operand> parts = d.elements(operand);
        if (geometry.isEmpty() || parts.size() != 2) {
            throw d.lacking();
        }
        isCube = geometry.endsWith("cube");
        reference = d.find(parts.get(0)) instanceof Symbol.Reference named ? named : null;
        object = reference == null ? d.in(parts.get(0), Type.U64) : d.constant(0);
        List<Operand> vector = parts.get(1) instanceof Operand.Group group ? group.elements() : parts.subList(1, 2);
        int first = geometry.startsWith("a") ? 1 : 0;
        coordinates = new int[isCube ? 3 : geometry.charAt(first) - '0'];
        if (vector.size() < first + coordinates.length) {
            throw d.invalid("too few coordinates");
        }
        layer = first == 1 ? d.in(vector.get(0), Type.U32) : d.constant(0);
        Arrays.setAll(coordinates, axis -> d.in(vector.get(first + axis), coordinate));
    }

    static void decode(Decoder d) {
        if (d.opcode.equals("tex")) {
            Type result = d.type();
            Type coordinate = d.type();
            if (result.bits != Integer.SIZE || !d.modifiers.take("v4")) {
                throw d.lacking();
            }
            new TextureAccess(d, 1, coordinate).sample(coordinate.floating);
        } else {
            boolean stores = d.opcode.equals("sust");
            new TextureAccess(d, stores ? 0 : 1, Type.S32).transfer(stores);
        }
    }

    private void sample(boolean byPosition) {
        d.modifiers.take("base");
        boolean hasLevel = d.modifiers.take("level");
        if (d.operands() != (hasLevel ? 3 : 2) || d.elements(0).size() != Sampling.CHANNELS) {
            throw d.lacking();
        }
        int detail = hasLevel ? d.in(2, Type.F32) : d.constant(0);
        int[] results = d.elements(0).stream().mapToInt(d::out).toArray();
        d.emit((warp, lanes) -> {
            long[] r = warp.registers;
            for (int rest = lanes; rest != 0; rest &= rest - 1) {
                int lane = Integer.numberOfTrailingZeros(rest);
                Sampling sampling = new Sampling(warp.block.launch.global, texture(warp, lane));
                long slice = Type.U32.extend(r[layer + lane]);
                float level = Float.intBitsToFloat((int) r[detail + lane]);
                int[] texel = !byPosition
                        ? sampling.fetch(index(r, lane), slice)
                        : isCube
                                ? sampling.sampleCube(position(r, lane), slice, level)
                                : sampling.sample(position(r, lane), slice, level);
                for (int i = 0; i < results.length; i++) {
                    r[results[i] + lane] = texel[i];
                }
            }
        });
    }

    private void transfer(boolean stores) {
        d.modifiers.oneOf("ca", "cg", "cs", "cv", "wb", "wt");
        int count = d.modifiers.take("v2") ? 2 : d.modifiers.take("v4") ? 4 : 1;
        String outside = d.modifiers.oneOf("trap", "clamp", "zero");
        Type type = d.type();
        List<Operand> values = d.elements(stores ? 1 : 0);
        if (!d.modifiers.take("b") || values.size() != count) {
            throw d.lacking();
        }
        int[] slots = values.stream()
                .mapToInt(value -> stores ? d.in(value, type) : d.out(value))
                .toArray();
        int bytes = type.bytes();
        d.emit((warp, lanes) -> {
            long[] r = warp.registers;
            Memory memory = warp.block.launch.global;
            for (int rest = lanes; rest != 0; rest &= rest - 1) {
                int lane = Integer.numberOfTrailingZeros(rest);
                long address = address(warp, lane, bytes * count, outside);
                for (int i = 0; i < count; i++) {
                    if (!stores) {
                        r[slots[i] + lane] = address == 0 ? 0 : memory.load(address + (long) i * bytes, bytes);
                    } else if (address != 0) {
                        memory.store(address + (long) i * bytes, bytes, r[slots[i] + lane]);
                    }
                }
            }
        });
    }

    /** Returns 0 for an access outside the surface that does nothing. */
    private long address(Warp warp, int lane, int bytes, String outside) {
        Texture.Level level = texture(warp, lane).levels().get(0);
        long[] at = Arrays.copyOf(index(warp.registers, lane), 3);
        at[2] += Type.U32.extend(warp.registers[layer + lane]);
        Result.MISALIGNED_ADDRESS.unless(at[0] % bytes == 0, "a surface's x is not a multiple of the access's size");
        long[] last = {
            level.shape().rowBytes() - bytes,
            level.shape().rows() - 1,
            level.shape().slices() - 1
        };
        for (int axis = 0; axis < at.length; axis++) {
            if (at[axis] < 0 || at[axis] > last[axis]) {
                if (outside.equals("zero")) {
                    return 0;
                }
                Result.ILLEGAL_ADDRESS.unless(outside.equals("clamp"), "an access is outside its surface");
                at[axis] = at[axis] < 0 ? 0 : last[axis];
            }
        }
        return level.at(at[0], at[1], at[2]);
    }

    private Texture texture(Warp warp, int lane) {
        Textures textures = warp.block.launch.textures;
        return reference != null
                ? textures.reference(reference)
                : textures.object(warp.registers[object + lane], isSurface);
    }

    private long[] index(long[] registers, int lane) {
        long[] index = new long[coordinates.length];
        for (int axis = 0; axis < index.length; axis++) {
            index[axis] = (int) registers[coordinates[axis] + lane];
        }
        return index;
    }

    private float[] position(long[] registers, int lane) {
        float[] position = new float[coordinates.length];
        for (int axis = 0; axis < position.length; axis++) {
            position[axis] = Float.intBitsToFloat((int) registers[coordinates[axis] + lane]);
        }
        return position;
    }
}
