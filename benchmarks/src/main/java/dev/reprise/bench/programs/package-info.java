/** The plain Java programs that the benchmark runs. They print a line for each step until they are killed. */
@NullMarked
package dev.reprise.bench.programs;

import org.jspecify.annotations.NullMarked;
