/** The places beyond its own store in which a job keeps snapshots. None of this runs in the job's JVM. */
@NullMarked
package dev.reprise.levels;

import org.jspecify.annotations.NullMarked;
