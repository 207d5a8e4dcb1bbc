/** Decodes PTX instructions into the steps that give them their meaning. */
@NullMarked
package dev.reprise.emulator.isa;

import org.jspecify.annotations.NullMarked;
