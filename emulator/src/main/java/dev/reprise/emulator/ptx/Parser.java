package dev.reprise.emulator.ptx;

import dev.reprise.emulator.base.Lacking;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Parses a module's declarations and statements. What an instruction means is left to the decoder. */
public final class Parser {
    private final Tokens tokens;
    private final OperandParser operands;
    private final Scope module = new Scope(null);
    private final List<Routine> routines = new ArrayList<>();
    private final List<Variable> variables = new ArrayList<>();
    private int target;

    private Parser(String text) {
        tokens = new Tokens(text);
        operands = new OperandParser(tokens);
    }

    public static Unit parse(String text) {
        Parser parser = new Parser(text);
        while (!parser.tokens.atEnd()) {
            parser.topLevel();
        }
        return new Unit(parser.target, parser.module, parser.routines, parser.variables);
    }

    private void topLevel() {
        switch (tokens.peek()) {
            case ".version", ".file" -> tokens.skipLine();
            case ".target" -> {
                tokens.next();
                for (char c : tokens.peek().toCharArray()) {
                    target = Character.isDigit(c) ? target * 10 + (c - '0') : target;
                }
                tokens.skipLine();
            }
            case ".address_size" -> {
                tokens.next();
                if (tokens.integer() != 64) {
                    throw Lacking.feature("32-bit addressing");
                }
            }
            case ".section" -> tokens.skipPast("}");
            case ".pragma" -> tokens.skipPast(";");
            case ".visible", ".extern", ".weak", ".common" -> tokens.next();
            case ".entry", ".func" -> routine(tokens.next().equals(".entry"));
            default -> declarations(module);
        }
    }

    private void routine(boolean kernel) {
        Scope scope = new Scope(module);
        List<Variable> results = parameters(scope);
        String name = tokens.name();
        Routine routine = module.find(name) instanceof Routine declared ? declared : new Routine(name, kernel);
        if (module.find(name) == null) {
            module.declare(name, routine);
            routines.add(routine);
        }
        List<Variable> parameters = parameters(scope);
        while (tokens.atDirective()) {
            tuning(routine);
        }
        if (!routine.defined) {
            routine.results = results;
            routine.parameters = parameters;
        }
        if (!tokens.accept(";")) {
            tokens.expect("{");
            block(routine, scope);
            routine.defined = true;
        }
    }

    private void tuning(Routine routine) {
        String directive = tokens.next();
        long product = 1;
        while (tokens.atNumber()) {
            product *= tokens.integer();
            tokens.accept(",");
        }
        switch (directive) {
            case ".maxntid", ".reqntid" -> routine.maxThreads = (int) Math.min(product, 1024);
            case ".pragma" -> tokens.skipPast(";");
            case ".minnctapersm", ".maxnreg", ".noreturn" -> {}
            default -> throw lacking(directive);
        }
    }

    private List<Variable> parameters(Scope scope) {
        List<Variable> parameters = new ArrayList<>();
        if (tokens.accept("(") && !tokens.accept(")")) {
            do {
                parameters.add(variable(attributes(null), scope));
            } while (tokens.accept(","));
            tokens.expect(")");
        }
        return parameters;
    }

    private void block(Routine routine, Scope scope) {
        while (!tokens.accept("}")) {
            switch (tokens.peek()) {
                case "{" -> {
                    tokens.next();
                    block(routine, new Scope(scope));
                }
                case ";" -> tokens.next();
                case ".loc" -> tokens.skipLine();
                case ".pragma" -> tokens.skipPast(";");
                case ".reg" -> registers(scope);
                default -> {
                    if (tokens.atDirective()) {
                        declarations(scope);
                    } else {
                        statement(routine, scope);
                    }
                }
            }
        }
    }

    private void statement(Routine routine, Scope scope) {
        int line = tokens.line();
        Operand.Name guard = tokens.accept("@") ? operands.name() : null;
        String name = tokens.name();
        if (!tokens.accept(":")) {
            routine.body.add(new Instruction(guard, name, operands.list(";"), scope, line));
        } else if (tokens.accept(".branchtargets")) {
            List<String> labels = new ArrayList<>();
            do {
                labels.add(tokens.name());
            } while (tokens.accept(","));
            scope.declare(name, new Symbol.Targets(labels));
        } else if (tokens.accept(".callprototype") || tokens.accept(".calltargets")) {
            tokens.skipPast(";");
        } else {
            scope.declare(name, new Symbol.Label(routine.body.size()));
        }
    }

    private void registers(Scope scope) {
        while (tokens.atDirective()) {
            tokens.next();
        }
        do {
            String name = tokens.name();
            if (tokens.accept("<")) {
                for (long i = tokens.integer() - 1; i >= 0; i--) {
                    scope.declare(name + i, new Symbol.Register());
                }
                tokens.expect(">");
            } else {
                scope.declare(name, new Symbol.Register());
            }
        } while (tokens.accept(","));
        tokens.expect(";");
    }

    private void declarations(Scope scope) {
        boolean isGlobal = tokens.accept(".global");
        if (tokens.peek().equals(".texref") || tokens.peek().equals(".surfref")) {
            Symbol reference = new Symbol.Reference(tokens.next().equals(".surfref"));
            scope.declare(tokens.name(), reference);
            tokens.expect(";");
            return;
        }
        Attributes attributes = attributes(isGlobal ? Space.GLOBAL : null);
        do {
            variable(attributes, scope);
        } while (tokens.accept(","));
        tokens.expect(";");
    }

    private record Attributes(Space space, Type type, int alignment, int vector) {}

    private Attributes attributes(@Nullable Space known) {
        Space space = known;
        Type type = null;
        int alignment = 1;
        int vector = 1;
        while (tokens.atDirective()) {
            String word = tokens.next().substring(1);
            if (word.equals("align")) {
                // After the type, the alignment and the space describe what a pointer points to.
                int bytes = (int) tokens.integer();
                alignment = type == null ? bytes : alignment;
            } else if (word.equals("v2") || word.equals("v4")) {
                vector = word.charAt(1) - '0';
            } else if (Space.named(word) != null) {
                space = type == null ? Space.named(word) : space;
            } else if (Type.named(word) != null) {
                type = Type.named(word);
            } else if (!word.equals("ptr")) {
                throw lacking("." + word);
            }
        }
        if (space == null || type == null) {
            throw tokens.error("a declaration");
        }
        return new Attributes(space, type, Math.max(alignment, type.bytes() * vector), vector);
    }

    private Variable variable(Attributes attributes, Scope scope) {
        String name = tokens.name();
        long count = attributes.vector;
        while (tokens.accept("[")) {
            count *= tokens.atNumber() ? tokens.integer() : 0;
            tokens.expect("]");
        }
        List<Operand> initialiser = new ArrayList<>();
        if (tokens.accept("=")) {
            flatten(operands.operand(), initialiser);
        }
        long bytes = Math.max(count, initialiser.size()) * attributes.type.bytes();
        Variable variable =
                new Variable(name, attributes.space, attributes.type, attributes.alignment, bytes, initialiser);
        scope.declare(name, variable);
        if (variable.space() == Space.GLOBAL || variable.space() == Space.CONST) {
            variables.add(variable);
        }
        return variable;
    }

    private static void flatten(Operand operand, List<Operand> elements) {
        if (operand instanceof Operand.Group group) {
            for (Operand element : group.elements()) {
                flatten(element, elements);
            }
        } else {
            elements.add(operand);
        }
    }

    private Lacking lacking(String directive) {
        return Lacking.feature("the PTX directive " + directive + " (line " + tokens.line() + ")");
    }
}
