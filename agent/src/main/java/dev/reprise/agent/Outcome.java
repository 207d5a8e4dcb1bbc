package dev.reprise.agent;

import static dev.reprise.agent.os.Stderr.LOG;

import dev.reprise.seam.RepriseException;
import dev.reprise.seam.Units;
import dev.reprise.storage.Draft;
import dev.reprise.storage.Snapshot;

/** How a checkpoint ended, in the words of its line on stderr. */
record Outcome(boolean isCommitted, String message) {
    static Outcome failure(Throwable cause) {
        return new Outcome(false, "checkpoint failed: " + why(cause));
    }

    static Outcome committed(int number, long pausedNanos, long tookNanos, Draft draft, Snapshot snapshot) {
        String written = draft.isIncremental() ? " (" + Units.bytes(draft.writtenBytes()) + " written)" : "";
        return new Outcome(
                true,
                "checkpoint " + number + ": paused " + Units.millis(pausedNanos) + ", " + Units.bytes(snapshot.bytes())
                        + written + ", committed in " + Units.millis(tookNanos) + ": " + snapshot.path());
    }

    static String why(Throwable failure) {
        if (failure instanceof RepriseException) {
            return String.valueOf(failure.getMessage());
        } else if (failure instanceof OutOfMemoryError) {
            return "The JVM had too little memory to spare (" + failure.getMessage() + "). Raise -Xmx.";
        }
        LOG.error("A fault in Reprise. Please report this.", failure);
        return failure.toString();
    }
}
