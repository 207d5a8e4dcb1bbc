/** Streams of values, kept as numbered regions so that no stream has to fit in memory. */
@NullMarked
package dev.reprise.jvm.stream;

import org.jspecify.annotations.NullMarked;
