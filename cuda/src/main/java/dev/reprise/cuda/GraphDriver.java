package dev.reprise.cuda;

/** The part of a {@link Driver} that is about graphs. */
public interface GraphDriver {}
