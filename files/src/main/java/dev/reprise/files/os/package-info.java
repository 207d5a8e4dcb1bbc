/** Files as the kernel sees them. */
@NullMarked
package dev.reprise.files.os;

import org.jspecify.annotations.NullMarked;
