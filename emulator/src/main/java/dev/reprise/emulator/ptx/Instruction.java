package dev.reprise.emulator.ptx;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** One instruction. Its {@code name} includes the modifiers, as in {@code add.rn.f32}. */
public record Instruction(Operand.@Nullable Name guard, String name, List<Operand> operands, Scope scope, int line) {}
