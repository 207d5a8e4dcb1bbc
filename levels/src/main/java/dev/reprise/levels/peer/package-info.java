/** A node that holds the snapshots of others, and the way to it. */
@NullMarked
package dev.reprise.levels.peer;

import org.jspecify.annotations.NullMarked;
