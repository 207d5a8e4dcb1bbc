/** Device memory at addresses that can be had again, and its way to and from a snapshot. */
@NullMarked
package dev.reprise.gpu.memory;

import org.jspecify.annotations.NullMarked;
