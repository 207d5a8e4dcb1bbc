/** What the agent and the command line both need from the operating system. */
@NullMarked
package dev.reprise.agent.os;

import org.jspecify.annotations.NullMarked;
