package dev.reprise.files.os;

import java.io.IOException;

/** The bytes of a file, as it is or as it will be. */
public interface Content extends AutoCloseable {
    /** Returns fewer bytes only at the end. */
    byte[] read(long offset, int length) throws IOException;

    @Override
    void close() throws IOException;
}
