package dev.reprise.emulator.isa;

import dev.reprise.emulator.kernel.Barrier;
import dev.reprise.emulator.kernel.Exchange;
import dev.reprise.emulator.kernel.Warp;
import dev.reprise.emulator.ptx.Operand;
import dev.reprise.emulator.ptx.Type;
import java.util.List;

/** Barriers and warp instructions. Each is a step that may wait, and then steps that fetch its results. */
final class Collectives {
    /** In an outcome, the predicate result stands above the 32-bit one. */
    private static final long TRUE = 1L << 32;

    private Collectives() {}

    static void decode(Decoder d) {
        if (d.opcode.equals("activemask")) {
            d.type();
            int result = d.out(0);
            d.emit((warp, lanes) ->
                    ((PerLane) (same, lane) -> lanes).into(result).run(warp, lanes));
        } else if (d.opcode.startsWith("bar") && !d.modifiers.take("warp")) {
            barrier(d);
        } else if (!d.modifiers.take("sync")) {
            throw d.lacking();
        } else {
            switch (d.opcode) {
                case "shfl" -> shuffle(d);
                case "vote" -> vote(d);
                case "match" -> match(d);
                case "redux" -> reduce(d);
                default -> meet(d, d.constant(0), d.constant(0), (exchange, group, lane) -> 0);
            }
        }
    }

    static int lanesEqualTo(long value, Type type, long[] values, int from) {
        int lanes = 0;
        for (int lane = 0; lane < Warp.LANES; lane++) {
            lanes |= type.compare(values[from + lane], value) == 0 ? 1 << lane : 0;
        }
        return lanes;
    }

    private static void barrier(Decoder d) {
        d.modifiers.ignore("cta", "aligned");
        String kind = d.modifiers.oneOf("sync", "arrive", "red");
        boolean reduces = kind.equals("red");
        boolean waits = !kind.equals("arrive");
        int first = reduces ? 1 : 0;
        int id = d.in(first, Type.U32);
        int threads = d.operands() == (reduces ? 4 : 2) ? d.in(first + 1, Type.U32) : d.constant(0);
        int vote = reduces ? d.in(d.operands() - 1, Type.PRED) : id;
        d.emit((warp, lanes) -> {
            int lane = Integer.numberOfTrailingZeros(lanes);
            Barrier barrier = warp.block.barrier((int) warp.registers[id + lane]);
            barrier.arrive(warp, lanes, (int) warp.registers[threads + lane], waits, warp.lanesWith(vote));
        });
        if (reduces) {
            d.type();
            PerLane result =
                    switch (d.modifiers.oneOf("popc", "and", "or")) {
                        case "popc" -> (warp, lane) -> warp.barrierAyes;
                        case "and" -> (warp, lane) -> warp.barrierNoes == 0 ? 1 : 0;
                        default -> (warp, lane) -> warp.barrierAyes > 0 ? 1 : 0;
                    };
            d.emit(result.into(d.out(0)));
        }
    }

    private static void shuffle(Decoder d) {
        Type type = d.type();
        String mode = d.modifiers.oneOf("up", "down", "bfly", "idx");
        int operands = d.derive((b, c, unused) -> Bits.join(b, c), d.in(2, type), d.in(3, type), d.constant(0));
        exchange(d, d.in(1, type), operands, (exchange, group, lane) -> {
            long both = exchange.arguments[lane];
            int b = (int) both & 31;
            int segment = (int) (both >> 40) & 31;
            int bound = (lane & segment) | ((int) (both >> 32) & 31 & ~segment);
            int source =
                    switch (mode) {
                        case "up" -> lane - b;
                        case "down" -> lane + b;
                        case "bfly" -> lane ^ b;
                        default -> (lane & segment) | (b & ~segment);
                    };
            boolean valid = mode.equals("up") ? source >= bound : source <= bound;
            source = valid ? source : lane;
            // PTX leaves open what a lane that takes no part gives. Programs count on zero.
            return ((group >> source & 1) != 0 ? type.unsigned(exchange.values[source]) : 0) | (valid ? TRUE : 0);
        });
    }

    private static void vote(Decoder d) {
        d.type();
        String mode = d.modifiers.oneOf("all", "any", "uni", "ballot");
        exchange(d, d.in(1, Type.PRED), d.constant(0), (exchange, group, lane) -> {
            int ayes = group & lanesEqualTo(1, Type.PRED, exchange.values, 0);
            return switch (mode) {
                case "all" -> ayes == group ? 1 : 0;
                case "any" -> ayes != 0 ? 1 : 0;
                case "uni" -> ayes == group || ayes == 0 ? 1 : 0;
                default -> ayes;
            };
        });
    }

    private static void match(Decoder d) {
        Type type = d.type();
        boolean all = d.modifiers.oneOf("any", "all").equals("all");
        exchange(d, d.in(1, type), d.constant(0), (exchange, group, lane) -> {
            int same = group & lanesEqualTo(exchange.values[lane], type, exchange.values, 0);
            return all && same != group ? 0 : same | TRUE;
        });
    }

    private static void reduce(Decoder d) {
        Type type = d.type();
        if (type.floating) {
            throw d.lacking();
        }
        Formula combine =
                IntegerArithmetic.combination(d, d.modifiers.oneOf("add", "min", "max", "and", "or", "xor"), type);
        exchange(d, d.in(1, type), d.constant(0), (exchange, group, lane) -> {
            long result = exchange.values[lane];
            for (int rest = group & ~(1 << lane); rest != 0; rest &= rest - 1) {
                result = combine.of(result, exchange.values[Integer.numberOfTrailingZeros(rest)], 0);
            }
            return result;
        });
    }

    private static void exchange(Decoder d, int value, int argument, Exchange.Outcome outcome) {
        meet(d, value, argument, outcome);
        List<Operand> results = d.elements(0);
        for (int i = 0; i < results.size(); i++) {
            int shift = 32 * i;
            PerLane result = (warp, lane) -> warp.exchange.results[lane] >>> shift;
            d.emit(result.into(d.out(results.get(i))));
        }
    }

    /** The last operand is the mask of the lanes that take part. */
    private static void meet(Decoder d, int value, int argument, Exchange.Outcome outcome) {
        int mask = d.in(d.operands() - 1, Type.B32);
        d.emit((warp, lanes) -> warp.exchange.arrive(lanes, mask, value, argument, outcome));
    }
}
