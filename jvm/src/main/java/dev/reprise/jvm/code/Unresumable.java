package dev.reprise.jvm.code;

/** The thread stands where a restore could not put it back. The message completes "it is ...". */
public final class Unresumable extends RuntimeException {
    public Unresumable(String where) {
        super(where, null, false, false);
    }
}
