/** Managed memory and modules' variables, whose addresses the driver picks. */
@NullMarked
package dev.reprise.gpu.fixed;

import org.jspecify.annotations.NullMarked;
