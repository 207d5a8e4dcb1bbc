/** Runs decoded kernels, a warp at a time. */
@NullMarked
package dev.reprise.emulator.kernel;

import org.jspecify.annotations.NullMarked;
