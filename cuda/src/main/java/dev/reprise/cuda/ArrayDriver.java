package dev.reprise.cuda;

/** The part of a {@link Driver} that is about arrays. */
public interface ArrayDriver {}
