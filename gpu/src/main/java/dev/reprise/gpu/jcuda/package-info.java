/** Gets between JCuda and its native methods, without linking against it. */
@NullMarked
package dev.reprise.gpu.jcuda;

import org.jspecify.annotations.NullMarked;
