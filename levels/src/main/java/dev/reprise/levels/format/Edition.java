package dev.reprise.levels.format;

import dev.reprise.storage.Snapshot;

/**
 * One snapshot of a job, or one state of its undo journal. The time orders them, as two runs that were restored from
 * the same snapshot may use the same numbers.
 */
public record Edition(long createdMillis, long number) implements Comparable<Edition> {
    public static Edition of(Snapshot snapshot) {
        return new Edition(snapshot.created().toEpochMilli(), snapshot.name().number());
    }

    @Override
    public int compareTo(Edition other) {
        return createdMillis != other.createdMillis
                ? Long.compare(createdMillis, other.createdMillis)
                : Long.compare(number, other.number);
    }
}
