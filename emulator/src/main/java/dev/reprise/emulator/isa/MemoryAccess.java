package dev.reprise.emulator.isa;

import dev.reprise.emulator.base.Result;
import dev.reprise.emulator.kernel.Memory;
import dev.reprise.emulator.kernel.Windows;
import dev.reprise.emulator.ptx.Operand;
import dev.reprise.emulator.ptx.Space;
import dev.reprise.emulator.ptx.Type;
import dev.reprise.emulator.ptx.Variable;
import java.util.List;

/** Loads, stores and atomics. Only one warp runs at a time, so all are sequentially consistent. */
final class MemoryAccess {
    private final Decoder d;
    private final Space space;
    private final Type type;
    private final int bytes;
    private final int count;
    private final int base;
    private final long offset;
    private final boolean kernelParameter;

    private MemoryAccess(Decoder d, int addressIndex) {
        this.d = d;
        space = d.modifiers.takeSpace();
        type = d.type();
        bytes = type.bytes();
        count = d.modifiers.take("v2") ? 2 : d.modifiers.take("v4") ? 4 : 1;
        if (!(d.operand(addressIndex) instanceof Operand.Address address)) {
            throw d.invalid("expected an address");
        }
        base = d.in(address.base(), Type.U64);
        kernelParameter =
                d.find(address.base()) instanceof Variable parameter && d.assembler.linker.parameters.holds(parameter);
        boolean sharedByName = space == Space.GENERIC
                && d.find(address.base()) instanceof Variable variable
                && variable.space() == Space.SHARED;
        offset = address.offset() + (sharedByName ? Windows.SHARED : 0);
    }

    static void decode(Decoder d) {
        boolean ordered = d.modifiers.ignore("volatile", "relaxed", "acquire", "release", "acq_rel", "mmio");
        d.modifiers.oneOf("cta", "cluster", "gpu", "sys");
        d.modifiers.ignore("weak", "nc", "L1::", "L2::");
        boolean uncached =
                !d.modifiers.oneOf("ca", "cg", "cs", "lu", "cv", "wb", "wt").isEmpty();
        if (ordered || uncached || d.opcode.equals("atom")) {
            d.emit((warp, lanes) -> warp.poll());
        }
        switch (d.opcode) {
            case "st" -> new MemoryAccess(d, 0).store();
            case "atom" -> new MemoryAccess(d, 1).update(d.out(0), 2);
            case "red" -> new MemoryAccess(d, 0).update(d.temporary(), 1);
            default -> new MemoryAccess(d, 1).load();
        }
    }

    private void load() {
        if (kernelParameter && count == 1) {
            PerLane value = (warp, lane) ->
                    type.extend(warp.block.launch.parameters.load(address(warp.registers, lane), bytes));
            Moves.copy(d, d.out(element(0, 0)), d.deriveUniform(value));
            return;
        }
        int[] slots = new int[count];
        for (int i = 0; i < count; i++) {
            slots[i] = d.out(element(0, i));
        }
        d.emit((warp, lanes) -> {
            long[] r = warp.registers;
            for (int rest = lanes; rest != 0; rest &= rest - 1) {
                int lane = Integer.numberOfTrailingZeros(rest);
                long address = address(r, lane);
                Memory memory = warp.memory(space, lane, address);
                for (int i = 0; i < slots.length; i++) {
                    r[slots[i] + lane] = type.extend(memory.load(address + (long) i * bytes, bytes));
                }
            }
        });
    }

    private void store() {
        int[] slots = new int[count];
        for (int i = 0; i < count; i++) {
            slots[i] = d.in(element(1, i), type);
        }
        d.emit((warp, lanes) -> {
            long[] r = warp.registers;
            for (int rest = lanes; rest != 0; rest &= rest - 1) {
                int lane = Integer.numberOfTrailingZeros(rest);
                long address = address(r, lane);
                Memory memory = warp.memory(space, lane, address);
                for (int i = 0; i < slots.length; i++) {
                    memory.store(address + (long) i * bytes, bytes, r[slots[i] + lane]);
                }
            }
        });
    }

    private void update(int result, int firstSource) {
        if (count != 1) {
            throw d.lacking();
        }
        String operation = d.modifiers.oneOf("add", "min", "max", "and", "or", "xor", "inc", "dec", "exch", "cas");
        d.modifiers.take("noftz");
        // The f32 atomic flushes subnormal numbers in global memory, but not in shared memory.
        Formula inGlobal = operation(operation, type == Type.F32);
        Formula elsewhere = operation(operation, false);
        int b = d.in(firstSource, type);
        int c = operation.equals("cas") ? d.in(firstSource + 1, type) : b;
        d.emit((warp, lanes) -> {
            long[] r = warp.registers;
            for (int rest = lanes; rest != 0; rest &= rest - 1) {
                int lane = Integer.numberOfTrailingZeros(rest);
                long address = address(r, lane);
                Memory memory = warp.memory(space, lane, address);
                long old = memory.load(address, bytes);
                Formula formula = memory == warp.block.launch.global ? inGlobal : elsewhere;
                memory.store(address, bytes, formula.of(old, r[b + lane], r[c + lane]));
                r[result + lane] = old;
            }
        });
    }

    private Formula operation(String operation, boolean flush) {
        if (type.floating) {
            if (!operation.equals("add")) {
                throw d.lacking();
            }
            Format format = Format.of(type);
            Exact exact = new Exact(format, Rounding.NEAREST);
            Formula add = (a, b, c) ->
                    format.encode(exact.add(format.decode(a, flush), format.decode(b, flush)), Rounding.NEAREST, flush);
            return type.isPair() ? FloatArithmetic.onPairs(add) : add;
        }
        return switch (operation) {
            case "inc" -> (a, b, c) -> type.compare(a, b) >= 0 ? 0 : a + 1;
            case "dec" -> (a, b, c) -> a == 0 || type.compare(a, b) > 0 ? b : a - 1;
            case "exch" -> (a, b, c) -> b;
            case "cas" -> (a, b, c) -> type.compare(a, b) == 0 ? c : a;
            default -> IntegerArithmetic.combination(d, operation, type);
        };
    }

    private Operand element(int operand, int index) {
        List<Operand> elements = d.elements(operand);
        if (elements.size() != count) {
            throw d.lacking();
        }
        return elements.get(index);
    }

    private long address(long[] registers, int lane) {
        long address = registers[base + lane] + offset;
        if ((address & ((long) bytes * count - 1)) != 0) {
            throw Result.MISALIGNED_ADDRESS.at(address, "is not a multiple of " + bytes * count);
        }
        return address;
    }
}
