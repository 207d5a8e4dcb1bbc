/** Compressing streams and archives. */
@NullMarked
package dev.reprise.files.zip;

import org.jspecify.annotations.NullMarked;
