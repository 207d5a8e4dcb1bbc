package dev.reprise.files.watch;

/**
 * What the JDK is about to do. The comments give the operands: objects first, then numbers. A name is a String or a
 * File; a native name is a directory's descriptor and the address of a C string.
 */
enum Event {
    /** Descriptor; bytes. */
    WRITE,
    /** Descriptor; bytes, offset. */
    WRITE_AT,
    /** Descriptor; address of the vector, its length. */
    WRITE_VECTOR,
    /** Descriptor; offset, which is negative for a mere question. */
    SEEK,
    /** Descriptor; length. */
    TRUNCATE,
    /** Descriptor; length. In place of a native method, so the listener has to do the work too. */
    SET_LENGTH,
    /** Descriptor; bytes, offset, mode. */
    MAP,
    /** Name; whether to append. */
    OPEN_STREAM,
    /** Name; RandomAccessFile's mode. */
    OPEN_RANDOM,
    /** Native name, flags. */
    OPEN,
    /** Name, or native name. */
    CREATE,
    /** Name, or native name. */
    REMOVE,
    /** Two names, or two native names. */
    RENAME
}
