package dev.reprise.bench;

/** Whose figure a sample is. */
enum Subject {
    /** The solver with no checkpointing, or the disk with no job. */
    ALONE("alone"),
    REPRISE("Reprise"),
    PEER("peer");

    final String label;

    Subject(String label) {
        this.label = label;
    }
}
