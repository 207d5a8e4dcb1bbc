package dev.reprise.seam;

import org.jspecify.annotations.Nullable;

/** Work outside the JVM that a stop must not cut through, such as a stream capture or a callback. One serves one stop. */
public interface Unfinished {
    /** Whether a thread is in the middle of such work, and so passes its safe points. Any thread asks; never blocks. */
    boolean holds(Thread thread);

    /** Whether the work is stuck, and may be waiting for what this stopped thread does next. */
    boolean needs(Thread thread);

    /** Whether there is such work, and it comes to an end while the program stands still. */
    boolean endsByItself();

    /** Whether there is none. Asked only while all of the program's threads stand still. */
    boolean isOver();

    /** Sentences on what was in the way, with the remedy; null if nothing was. */
    @Nullable
    String cause();
}
