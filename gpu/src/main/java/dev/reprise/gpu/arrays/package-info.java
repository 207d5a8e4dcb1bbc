/** Arrays, textures and surfaces. */
@NullMarked
package dev.reprise.gpu.arrays;

import org.jspecify.annotations.NullMarked;
