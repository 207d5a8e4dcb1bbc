/** The command line. */
@NullMarked
package dev.reprise.agent.cli;

import org.jspecify.annotations.NullMarked;
