package dev.reprise.levels.send;

import dev.reprise.levels.Level;
import dev.reprise.levels.format.Label;
import dev.reprise.levels.format.Secret;

/**
 * Where one run of a job sends one kind of edition.
 *
 * @param run when the run started, which is after every earlier one did
 */
record Route(Level level, String folder, long run, Label label, Secret secret) {}
