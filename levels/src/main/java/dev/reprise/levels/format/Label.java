package dev.reprise.levels.format;

import java.util.List;

/**
 * What a catalogue says of its job.
 *
 * @param directories its store, as the options named it and without links
 * @param program its main class or jar, and arguments
 * @param partners as in the option; empty if there are none
 * @param global likewise
 */
public record Label(List<String> directories, String host, String program, String partners, String global) {}
