/** What rewritten code calls. These classes live in the boot loader so that every class sees them; they only forward. */
@NullMarked
package dev.reprise.hooks;

import org.jspecify.annotations.NullMarked;
