package dev.reprise.emulator.kernel;

import java.util.List;

/**
 * A decoded kernel.
 *
 * @param sharedBytes static shared memory
 * @param dynamicSharedAt where dynamic shared memory starts
 */
public record Kernel(Code entry, List<Span> parameters, int parameterBytes, int sharedBytes, int dynamicSharedAt) {}
