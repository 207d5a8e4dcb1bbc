/** Brings each level up to date while the job runs. */
@NullMarked
package dev.reprise.levels.send;

import org.jspecify.annotations.NullMarked;
