/** The emulated driver. It knows nothing of JCuda, and each public method holds the {@code Machine}'s monitor. */
@NullMarked
package dev.reprise.emulator.device;

import org.jspecify.annotations.NullMarked;
