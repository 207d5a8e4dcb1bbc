package dev.reprise.agent;

/** How a checkpoint ended, in the words of its line on stderr. */
record Outcome(boolean isCommitted, String message) {}
