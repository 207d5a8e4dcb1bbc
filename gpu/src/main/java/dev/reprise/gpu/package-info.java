/** What each CUDA call of the program means for a checkpoint, and the capture and restore of that state. */
@NullMarked
package dev.reprise.gpu;

import org.jspecify.annotations.NullMarked;
