package dev.reprise.emulator.isa;

import dev.reprise.emulator.ptx.Operand;
import dev.reprise.emulator.ptx.Type;
import java.util.List;

/** Comparisons and selections. */
final class Comparisons {
    // A comparison is the set of orderings for which it is true.
    private static final int LESS = 1;
    private static final int EQUAL = 2;
    private static final int GREATER = 4;
    private static final int UNORDERED = 8;

    private Comparisons() {}

    static void decode(Decoder d) {
        Type type = d.type();
        switch (d.opcode) {
            case "selp" -> {
                Formula select = (a, b, c) -> (c & 1) != 0 ? a : b;
                d.emit(select.on(d.out(0), d.in(1, type), d.in(2, type), d.in(3, Type.PRED)));
            }
            case "slct" -> {
                Type selector = d.type();
                Formula test = test(d, selector, GREATER | EQUAL);
                Formula select = (a, b, c) -> test.of(c, 0, 0) != 0 ? a : b;
                d.emit(select.on(d.out(0), d.in(1, type), d.in(2, type), d.in(3, selector)));
            }
            case "setp" -> setPredicates(d, type);
            default -> set(d, type, d.type());
        }
    }

    private static void setPredicates(Decoder d, Type type) {
        Formula test = test(d, type, orderings(d));
        List<Operand> results = d.elements(0);
        if (results.size() == 1 && d.operands() == 3) {
            d.compute(type, test);
            return;
        }
        Formula combine = combination(d);
        Formula other = type.isPair() ? (a, b, c) -> test.of(a >> 16, b >> 16, 0) : (a, b, c) -> ~test.of(a, b, 0);
        Formula both = (a, b, c) -> (combine.of(test.of(a, b, 0), c, 0) & 1) | combine.of(other.of(a, b, 0), c, 0) << 1;
        int bits = d.derive(both, d.in(1, type), d.in(2, type), d.operands() > 3 ? d.in(3, Type.PRED) : d.constant(0));
        for (int i = 0; i < results.size(); i++) {
            Formula shift = (a, b, c) -> a >> b;
            d.emit(shift.on(d.out(results.get(i)), bits, d.constant(i), bits));
        }
    }

    private static void set(Decoder d, Type result, Type type) {
        Formula test = test(d, type, orderings(d));
        Formula combine = combination(d);
        long truth = result.floating ? Format.of(result).encode(1, Rounding.NEAREST) : -1;
        Formula set = (a, b, c) -> (combine.of(test.of(a, b, 0), c, 0) & 1) * truth;
        Formula pairs = FloatArithmetic.onPairs(set);
        d.compute(type, type.isPair() ? (a, b, c) -> pairs.of(a, b, (c & 1) * 0x10001) : set);
    }

    private static Formula combination(Decoder d) {
        String operation = d.modifiers.oneOf("and", "or", "xor");
        return operation.isEmpty() ? (a, b, c) -> a : IntegerArithmetic.combination(d, operation, Type.PRED);
    }

    private static Formula test(Decoder d, Type type, int orderings) {
        if (!type.floating) {
            return (a, b, c) -> orderings >> (type.compare(a, b) + 1) & 1;
        }
        Format format = Format.of(type);
        boolean flush = d.modifiers.take("ftz");
        return (a, b, c) -> {
            double x = format.decode(a, flush);
            double y = format.decode(b, flush);
            return (orderings & (x < y ? LESS : x == y ? EQUAL : x > y ? GREATER : UNORDERED)) != 0 ? 1 : 0;
        };
    }

    private static int orderings(Decoder d) {
        String name = d.modifiers.oneOf(
                "eq", "ne", "lt", "le", "gt", "ge", "lo", "ls", "hi", "hs", "equ", "neu", "ltu", "leu", "gtu", "geu",
                "num", "nan");
        int unordered = name.endsWith("u") ? UNORDERED : 0;
        return unordered
                | switch (unordered == 0 ? name : name.substring(0, 2)) {
                    case "eq" -> EQUAL;
                    case "ne" -> LESS | GREATER;
                    case "lt", "lo" -> LESS;
                    case "le", "ls" -> LESS | EQUAL;
                    case "gt", "hi" -> GREATER;
                    case "ge", "hs" -> GREATER | EQUAL;
                    case "num" -> LESS | EQUAL | GREATER;
                    case "nan" -> UNORDERED;
                    default -> throw d.lacking();
                };
    }
}
