package dev.reprise.emulator.kernel;

/** Where a parameter lies, among a kernel's parameters or in a frame. */
public record Span(int offset, int bytes) {}
