/** Saves and restores the objects that a set of roots reaches. */
@NullMarked
package dev.reprise.jvm.heap;

import org.jspecify.annotations.NullMarked;
