/** What Reprise's copy of JNA gets in place of {@code java.util.logging}. Its failures arrive as exceptions. */
@NullMarked
package dev.reprise.quiet;

import org.jspecify.annotations.NullMarked;
