/** Saves the program's open files, and rolls back what it wrote after a checkpoint. */
@NullMarked
package dev.reprise.files;

import org.jspecify.annotations.NullMarked;
