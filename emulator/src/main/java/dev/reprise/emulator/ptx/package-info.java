/** Reads PTX text into a syntax tree. */
@NullMarked
package dev.reprise.emulator.ptx;

import org.jspecify.annotations.NullMarked;
