/** The one seam between modules: {@code jvm} and {@code gpu} make and take regions, and {@code storage} keeps them. */
@NullMarked
package dev.reprise.seam;

import org.jspecify.annotations.NullMarked;
