/** What is kept on a shelf (docs/format-levels.md), and how it is authenticated. */
@NullMarked
package dev.reprise.levels.format;

import org.jspecify.annotations.NullMarked;
