package dev.reprise.emulator.isa;

import dev.reprise.cuda.DriverException;
import dev.reprise.emulator.base.Lacking;
import dev.reprise.emulator.base.Result;
import dev.reprise.emulator.kernel.Action;
import dev.reprise.emulator.kernel.Step;
import dev.reprise.emulator.kernel.Windows;
import dev.reprise.emulator.ptx.Instruction;
import dev.reprise.emulator.ptx.Operand;
import dev.reprise.emulator.ptx.Routine;
import dev.reprise.emulator.ptx.Space;
import dev.reprise.emulator.ptx.Symbol;
import dev.reprise.emulator.ptx.Type;
import dev.reprise.emulator.ptx.Variable;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Turns one instruction into steps, and gives the instruction families its operands as register slots. */
final class Decoder {
    final Assembler assembler;
    final String opcode;
    final Modifiers modifiers;

    private final Instruction instruction;
    private final int guard;
    private final boolean negated;
    private int temporaries;

    Decoder(Assembler assembler, Instruction instruction) {
        this.assembler = assembler;
        this.instruction = instruction;
        List<String> words = List.of(instruction.name().split("\\.", -1));
        opcode = words.get(0);
        modifiers = new Modifiers(words.subList(1, words.size()));
        Operand.Name predicate = instruction.guard();
        guard = predicate == null ? Step.ALWAYS : assembler.register(symbol(predicate, Symbol.Register.class));
        negated = predicate != null && predicate.negated();
    }

    void decode() {
        switch (opcode) {
            case "add", "sub", "mul", "mad", "div", "abs", "neg", "min", "max" -> {
                Type type = type();
                if (type.floating) {
                    FloatArithmetic.decode(this, type);
                } else {
                    IntegerArithmetic.decode(this, type);
                }
            }
            case "addc", "subc", "madc", "mul24", "mad24", "rem", "sad", "dp4a", "dp2a" ->
                IntegerArithmetic.decode(this, type());
            case "fma", "rcp", "sqrt", "rsqrt", "sin", "cos", "lg2", "ex2", "tanh", "copysign", "testp" ->
                FloatArithmetic.decode(this, type());
            case "and",
                    "or",
                    "xor",
                    "not",
                    "cnot",
                    "lop3",
                    "shl",
                    "shr",
                    "shf",
                    "popc",
                    "clz",
                    "bfind",
                    "brev",
                    "bfe",
                    "bfi",
                    "bmsk",
                    "szext",
                    "fns",
                    "prmt" -> Bits.decode(this, type());
            case "setp", "set", "selp", "slct" -> Comparisons.decode(this);
            case "cvt" -> Conversions.decode(this);
            case "mov", "cvta", "isspacep" -> Moves.decode(this);
            case "ld", "ldu", "st", "atom", "red" -> MemoryAccess.decode(this);
            case "tex", "suld", "sust" -> TextureAccess.decode(this);
            case "bra",
                    "brx",
                    "call",
                    "ret",
                    "exit",
                    "trap",
                    "brkpt",
                    "nanosleep",
                    "membar",
                    "fence",
                    "prefetch",
                    "prefetchu" -> Control.decode(this);
            case "bar", "barrier", "shfl", "vote", "match", "redux", "activemask" -> Collectives.decode(this);
            default -> throw lacking();
        }
        if (!modifiers.allTaken()) {
            throw lacking();
        }
    }

    /** Takes the next type among the modifiers. */
    Type type() {
        Type type = modifiers.takeType();
        if (type == null) {
            throw lacking();
        }
        return type;
    }

    int operands() {
        return instruction.operands().size();
    }

    Operand operand(int index) {
        if (index < 0 || index >= operands()) {
            throw invalid("too few operands");
        }
        return instruction.operands().get(index);
    }

    /** The elements of a group, or else the one operand. */
    List<Operand> elements(int index) {
        return operand(index) instanceof Operand.Group group ? group.elements() : List.of(operand(index));
    }

    <T extends Symbol> T symbol(Operand operand, Class<T> kind) {
        Symbol symbol = find(operand);
        if (!kind.isInstance(symbol)) {
            throw invalid("expected a " + kind.getSimpleName() + ", found " + operand);
        }
        return kind.cast(symbol);
    }

    @Nullable
    Symbol find(Operand operand) {
        return operand instanceof Operand.Name name ? instruction.scope().find(name.name()) : null;
    }

    int out(int index) {
        return out(operand(index));
    }

    int out(Operand operand) {
        boolean sink = operand instanceof Operand.Name name && name.name().equals("_");
        return sink ? temporary() : assembler.register(symbol(operand, Symbol.Register.class));
    }

    int in(int index, Type type) {
        return in(operand(index), type);
    }

    /** The slot that holds an operand, after any steps that it takes to work it out. */
    int in(Operand operand, Type type) {
        if (operand instanceof Operand.Literal literal) {
            return constant(literal.as(type));
        }
        if (operand instanceof Operand.Group group && group.elements().size() == 1) {
            return in(group.elements().get(0), type);
        }
        if (!(operand instanceof Operand.Name name)) {
            throw lacking();
        }
        Symbol symbol = find(name);
        if (symbol == null) {
            return SpecialRegisters.read(this, name.name());
        }
        if (!(symbol instanceof Symbol.Register)) {
            return addressOf(symbol, name.offset());
        }
        int slot = assembler.register(symbol);
        if (name.negated()) {
            return derive((a, b, c) -> ~a, slot, slot, slot);
        }
        return name.offset() == 0 ? slot : derive((a, b, c) -> a + b, slot, constant(name.offset()), slot);
    }

    int constant(long value) {
        return assembler.constant(value);
    }

    int temporary() {
        return assembler.temporary(temporaries++);
    }

    void emit(Action action) {
        assembler.add(new Step(action, guard, negated, instruction.line()));
    }

    /** The usual form: a result, and up to three sources of one type. */
    void compute(Type type, Formula formula) {
        if (operands() > 4) {
            throw lacking();
        }
        int a = in(1, type);
        int b = operands() > 2 ? in(2, type) : a;
        int c = operands() > 3 ? in(3, type) : a;
        emit(formula.on(out(0), a, b, c));
    }

    /** Computes into a temporary, and returns its slot. */
    int derive(Formula formula, int a, int b, int c) {
        int slot = temporary();
        emit(formula.on(slot, a, b, c));
        return slot;
    }

    int derive(PerLane value) {
        int slot = temporary();
        emit(value.into(slot));
        return slot;
    }

    int deriveUniform(PerLane value) {
        int slot = temporary();
        emit(value.fill(slot));
        return slot;
    }

    Lacking lacking() {
        return lacking("instruction " + instruction.name());
    }

    Lacking lacking(String what) {
        return Lacking.feature("the PTX " + what + " (line " + instruction.line() + ")");
    }

    DriverException invalid(String reason) {
        return Result.INVALID_PTX.because("line " + instruction.line() + ", " + instruction.name() + ": " + reason);
    }

    private int addressOf(Symbol symbol, long offset) {
        Linker linker = assembler.linker;
        if (symbol instanceof Routine) {
            return constant(linker.symbols.addressOf(symbol));
        }
        if (symbol instanceof Symbol.Reference) {
            throw lacking("use of a texture or surface reference as a value");
        }
        if (!(symbol instanceof Variable variable)) {
            throw invalid("a label is not a value");
        }
        if (variable.space() == Space.SHARED && variable.bytes() == 0) {
            linker.dynamicSharedAlignment = Math.max(linker.dynamicSharedAlignment, variable.alignment());
            return deriveUniform((warp, lane) -> warp.block.launch.kernel.dynamicSharedAt() + offset);
        }
        if (variable.space() == Space.SHARED) {
            return constant(linker.shared.place(variable).offset() + offset);
        }
        if (linker.parameters.holds(variable)) {
            return constant(
                    Windows.PARAMETERS + linker.parameters.place(variable).offset() + offset);
        }
        if (variable.space() == Space.LOCAL || variable.space() == Space.PARAM) {
            long inFrame = assembler.frame.place(variable).offset() + offset;
            return deriveUniform((warp, lane) -> warp.frameAddress() + inFrame);
        }
        return constant(linker.symbols.addressOf(variable) + offset);
    }
}
