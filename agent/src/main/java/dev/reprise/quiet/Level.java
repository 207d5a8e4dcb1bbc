package dev.reprise.quiet;

/** The levels that JNA names. */
public enum Level {
    FINER,
    FINE,
    INFO,
    WARNING,
    SEVERE
}
