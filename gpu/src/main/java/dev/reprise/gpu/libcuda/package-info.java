/** The real CUDA driver, through JNA. */
@NullMarked
package dev.reprise.gpu.libcuda;

import org.jspecify.annotations.NullMarked;
