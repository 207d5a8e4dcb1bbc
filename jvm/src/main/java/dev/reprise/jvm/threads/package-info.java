/** The program's threads: stopping them together, saving them, and starting them again. */
@NullMarked
package dev.reprise.jvm.threads;

import org.jspecify.annotations.NullMarked;
