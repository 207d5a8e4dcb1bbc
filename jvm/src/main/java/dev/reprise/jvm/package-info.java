/** The portable engine: saves a program's thread and heap as Java-level state, and resumes them in a new JVM. */
@NullMarked
package dev.reprise.jvm;

import org.jspecify.annotations.NullMarked;
