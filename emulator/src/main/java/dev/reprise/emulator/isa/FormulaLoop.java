package dev.reprise.emulator.isa;

import dev.reprise.emulator.kernel.Action;
import dev.reprise.emulator.kernel.Warp;

/** Applies a formula to each lane. {@link Loops} copies this class, so it may not be a record or have lambdas. */
final class FormulaLoop implements Action {
    private final Formula formula;
    private final int result;
    private final int a;
    private final int b;
    private final int c;

    FormulaLoop(Formula formula, int result, int a, int b, int c) {
        this.formula = formula;
        this.result = result;
        this.a = a;
        this.b = b;
        this.c = c;
    }

    @Override
    public void run(Warp warp, int lanes) {
        long[] r = warp.registers;
        for (int lane = 0; lane < Warp.LANES; lane++) {
            if ((lanes >> lane & 1) != 0) {
                r[result + lane] = formula.of(r[a + lane], r[b + lane], r[c + lane]);
            }
        }
    }
}
