/** Tells the journal what the JDK is about to do to a file. */
@NullMarked
package dev.reprise.files.watch;

import org.jspecify.annotations.NullMarked;
