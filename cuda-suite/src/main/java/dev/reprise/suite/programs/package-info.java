/** Each class with a main method is one of the suite's programs. */
@NullMarked
package dev.reprise.suite.programs;

import org.jspecify.annotations.NullMarked;
