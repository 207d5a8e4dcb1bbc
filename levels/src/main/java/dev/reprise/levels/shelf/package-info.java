/** Places that keep named objects, and know nothing of what is in them. */
@NullMarked
package dev.reprise.levels.shelf;

import org.jspecify.annotations.NullMarked;
