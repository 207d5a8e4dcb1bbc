package dev.reprise.emulator.ptx;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/** Parses operands and initialisers. */
final class OperandParser {
    private final Tokens tokens;

    OperandParser(Tokens tokens) {
        this.tokens = tokens;
    }

    /** Operands between commas, and the token that ends them. */
    List<Operand> list(String end) {
        List<Operand> operands = new ArrayList<>();
        if (!tokens.accept(end)) {
            do {
                Operand operand = operand();
                operands.add(tokens.accept("|") ? new Operand.Group(List.of(operand, operand())) : operand);
            } while (tokens.accept(","));
            tokens.expect(end);
        }
        return operands;
    }

    Operand operand() {
        if (tokens.accept("{")) {
            return new Operand.Group(list("}"));
        }
        if (tokens.accept("(")) {
            return new Operand.Group(list(")"));
        }
        if (tokens.accept("[")) {
            List<Operand> parts = list("]");
            if (parts.size() != 1) {
                return new Operand.Group(parts); // a texture and its coordinates
            }
            return parts.get(0) instanceof Operand.Name name
                    ? new Operand.Address(new Operand.Name(name.name(), false, 0), name.offset())
                    : new Operand.Address(parts.get(0), 0);
        }
        if (!tokens.atNumber() && !tokens.peek().equals("-")) {
            return name();
        }
        Operand.Literal literal = literal();
        if (!tokens.accept("(")) {
            return literal;
        }
        Operand value = operand();
        tokens.expect(")");
        return new Operand.Masked(literal.bits(), value);
    }

    Operand.Name name() {
        boolean negated = tokens.accept("!");
        String name = tokens.name();
        // Global and constant addresses are generic already.
        if (name.equals("generic") && tokens.accept("(")) {
            name = tokens.name();
            tokens.expect(")");
        }
        long offset = tokens.accept("+") || tokens.peek().equals("-") ? tokens.integer() : 0;
        return new Operand.Name(name, negated, offset);
    }

    private Operand.Literal literal() {
        boolean negative = tokens.accept("-");
        String text = tokens.peek().toLowerCase(Locale.ROOT);
        boolean hex = text.startsWith("0f") || text.startsWith("0d");
        if (!hex && !text.contains(".")) {
            long value = tokens.integer();
            return new Operand.Literal(Type.S64, negative ? -value : value);
        }
        Type type = text.startsWith("0f") ? Type.F32 : Type.F64;
        try {
            long bits = hex
                    ? Long.parseUnsignedLong(text.substring(2), 16)
                    : Double.doubleToRawLongBits(Double.parseDouble(text));
            tokens.next();
            return new Operand.Literal(type, negative ? bits ^ (1L << (type.bits - 1)) : bits);
        } catch (NumberFormatException e) {
            throw tokens.error("a number");
        }
    }
}
