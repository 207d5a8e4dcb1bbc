package dev.reprise.cuda;

/** The part of a {@link Driver} that is about memorys. */
public interface MemoryDriver {}
