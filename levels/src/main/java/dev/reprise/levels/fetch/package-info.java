/** Finds the newest snapshot that the levels can supply between them, and fetches it. */
@NullMarked
package dev.reprise.levels.fetch;

import org.jspecify.annotations.NullMarked;
