package dev.reprise.levels;

import java.time.Duration;

/**
 * A level's cadence and retention. A snapshot is due when both have passed since the last that was copied.
 *
 * @param keep how many of the job's snapshots it holds
 */
public record Policy(int everySnapshots, Duration everyTime, int keep) {}
