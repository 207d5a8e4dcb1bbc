/** The {@code org.crac} API on a stock JDK. */
@NullMarked
package dev.reprise.agent.crac;

import org.jspecify.annotations.NullMarked;
