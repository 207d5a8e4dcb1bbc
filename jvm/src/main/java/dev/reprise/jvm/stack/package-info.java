/** Stops the program's thread, reads its frames, and builds them again. */
@NullMarked
package dev.reprise.jvm.stack;

import org.jspecify.annotations.NullMarked;
