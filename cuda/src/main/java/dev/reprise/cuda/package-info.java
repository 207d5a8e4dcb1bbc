/** The narrow view of the CUDA driver that {@code libcuda} and the emulator both provide. */
@NullMarked
package dev.reprise.cuda;

import org.jspecify.annotations.NullMarked;
