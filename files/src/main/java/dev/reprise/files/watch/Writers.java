package dev.reprise.files.watch;

import dev.reprise.files.os.Fd;
import java.io.FileDescriptor;
import java.lang.ref.WeakReference;
import java.nio.file.Path;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Remembers the descriptors that have been written to, so that most writes cost one look at an array. */
final class Writers {
    /** It is weak, since a descriptor that the program drops must still be closed. */
    static final class Writer extends WeakReference<FileDescriptor> {
        /** Null if the journal has no interest in the file. */
        final @Nullable Path path;

        /** Writes from this offset on need no note. */
        volatile long freeFrom;

        /** Whether the descriptor's position is known to be there. */
        volatile boolean isPastKept;

        Writer(FileDescriptor descriptor, @Nullable Path path) {
            super(descriptor);
            this.path = path;
        }
    }

    private volatile @Nullable Writer[] byNumber = new Writer[0];

    @Nullable
    Writer find(FileDescriptor descriptor) {
        @Nullable Writer[] all = byNumber;
        int number = Fd.numberOf(descriptor);
        Writer writer = number >= 0 && number < all.length ? all[number] : null;
        return writer != null && writer.refersTo(descriptor) ? writer : null;
    }

    synchronized void put(int number, Writer writer) {
        @Nullable Writer[] all = number < byNumber.length ? byNumber : Arrays.copyOf(byNumber, 2 * number);
        all[number] = writer;
        byNumber = all;
    }

    synchronized void forget() {
        byNumber = new Writer[0];
    }
}
