package dev.reprise.jvm.heap;

/** What the writer and the reader of the heap agree on. docs/format-java.md has the layout. */
final class HeapFormat {
    static final String STREAM = "jvm/heap";

    /** Memory of this size or more is a region of its own, which storage moves in parallel. */
    static final long LARGE_BYTES = 1 << 18;

    // A reference begins with one of these.
    static final int NULL = 0;
    static final int NAMED = 1;
    static final int NEW = 2;
    static final int MADE = 3;
    static final int FIRST_ID = 4;

    private HeapFormat() {}

    static String largeName(int index) {
        return "jvm/memory/" + index;
    }
}
