/** What every layer of the emulator shares: result codes and raw memory. */
@NullMarked
package dev.reprise.emulator.base;

import org.jspecify.annotations.NullMarked;
