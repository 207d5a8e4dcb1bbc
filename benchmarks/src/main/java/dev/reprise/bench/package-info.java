/** Races Reprise against NVIDIA's checkpoint calls with CRIU, timing both from outside the job. */
@NullMarked
package dev.reprise.bench;

import org.jspecify.annotations.NullMarked;
