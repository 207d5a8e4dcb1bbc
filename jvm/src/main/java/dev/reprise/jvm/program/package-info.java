/** Which classes are the program's, and whether they have changed. */
@NullMarked
package dev.reprise.jvm.program;

import org.jspecify.annotations.NullMarked;
