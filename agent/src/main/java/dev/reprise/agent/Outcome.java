package dev.reprise.agent;

import static dev.reprise.agent.os.Stderr.LOG;

import dev.reprise.seam.RepriseException;

/** How a checkpoint ended, in the words of its line on stderr. */
record Outcome(boolean isCommitted, String message) {
    static Outcome failure(Throwable cause) {
        return new Outcome(false, "checkpoint failed: " + why(cause));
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
