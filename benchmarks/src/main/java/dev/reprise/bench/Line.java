package dev.reprise.bench;

/** A line of a job's output, and the {@link System#nanoTime} at which it was first seen. */
record Line(String text, long seenAt) {}
