/** Pinned and registered host memory. */
@NullMarked
package dev.reprise.gpu.host;

import org.jspecify.annotations.NullMarked;
