/** State that is rebuilt by making JCuda's own calls again. */
@NullMarked
package dev.reprise.gpu.journal;

import org.jspecify.annotations.NullMarked;
