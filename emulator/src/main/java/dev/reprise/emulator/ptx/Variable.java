package dev.reprise.emulator.ptx;

import java.util.List;

/**
 * A variable or a parameter.
 *
 * @param bytes 0 for an array without a size, which is dynamic shared memory
 * @param initialiser the leading elements; the rest are zero
 */
public record Variable(String name, Space space, Type type, int alignment, long bytes, List<Operand> initialiser)
        implements Symbol {}
