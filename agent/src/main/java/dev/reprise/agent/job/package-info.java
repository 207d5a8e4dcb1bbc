/** How a job is configured, and how its JVM is started again. */
@NullMarked
package dev.reprise.agent.job;

import org.jspecify.annotations.NullMarked;
