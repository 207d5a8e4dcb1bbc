/** The command that runs the suite. */
@NullMarked
package dev.reprise.suite;

import org.jspecify.annotations.NullMarked;
