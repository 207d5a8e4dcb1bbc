/**
 * The courier is a process beside the job that does all the work on other levels, so that no network, cryptography or
 * buffer touches the job's heap, JIT or pauses.
 */
@NullMarked
package dev.reprise.agent.courier;

import org.jspecify.annotations.NullMarked;
