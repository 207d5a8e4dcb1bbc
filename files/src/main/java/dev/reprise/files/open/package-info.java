/** The objects that stand for open files. */
@NullMarked
package dev.reprise.files.open;

import org.jspecify.annotations.NullMarked;
