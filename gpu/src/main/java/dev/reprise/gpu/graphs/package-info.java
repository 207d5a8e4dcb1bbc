/** Graphs, captures and callbacks. */
@NullMarked
package dev.reprise.gpu.graphs;

import org.jspecify.annotations.NullMarked;
