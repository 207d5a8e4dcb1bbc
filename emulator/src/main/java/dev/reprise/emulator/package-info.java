/** The emulator's two entry points: the agent that replaces JCuda's natives, and the {@code Driver} provider. */
@NullMarked
package dev.reprise.emulator;

import org.jspecify.annotations.NullMarked;
