package dev.reprise.storage;

/** Brings the data of a snapshot that is still arriving from elsewhere. */
public interface Supply {
    /**
     * Returns once the chunks in this part of a file are there.
     *
     * @throws DamagedSnapshotException if they cannot be had
     */
    void await(String file, long from, long to);
}
