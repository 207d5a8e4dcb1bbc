/** Reads PTX, cubins and fatbins for state that no driver call reveals. */
@NullMarked
package dev.reprise.gpu.image;

import org.jspecify.annotations.NullMarked;
