/** The log of resource-creating calls: how it is pruned, stored and replayed; and stable handles. */
@NullMarked
package dev.reprise.replay;

import org.jspecify.annotations.NullMarked;
