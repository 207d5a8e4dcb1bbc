/** The agent: its entry point, what triggers a checkpoint, and the order of steps in a checkpoint and a restore. */
@NullMarked
package dev.reprise.agent;

import org.jspecify.annotations.NullMarked;
