/** The only part of Reprise on the program's class path. It loads the rest, and keeps no state. */
@NullMarked
package dev.reprise.launcher;

import org.jspecify.annotations.NullMarked;
