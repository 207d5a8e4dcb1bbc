package dev.reprise.seam;

import org.jspecify.annotations.Nullable;

/** A failure whose message is written for the user: whole sentences that give the cause, then the remedy. */
public class RepriseException extends RuntimeException {
    public RepriseException(String message) {
        super(message);
    }

    public RepriseException(String message, @Nullable Throwable cause) {
        super(message, cause);
    }
}
