package dev.reprise.levels.fetch;

import dev.reprise.levels.format.Names.PieceName;
import dev.reprise.levels.shelf.Shelf;
import java.io.IOException;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** One folder of a shelf as a restore reads it, and how that is going. Thread-safe. */
final class Source {
    private static final int MOST_TOLD = 3;

    final Shelf shelf;
    private final String folder;
    private final Consumer<String> say;
    private final AtomicInteger busy = new AtomicInteger();
    private final AtomicLong bytes = new AtomicLong();
    private final AtomicBoolean hasFailed = new AtomicBoolean();
    private final Set<PieceName> spoilt = ConcurrentHashMap.newKeySet();

    Source(Shelf shelf, String folder, Consumer<String> say) {
        this.shelf = shelf;
        this.folder = folder;
        this.say = say;
    }

    /** The requests that it is working on. */
    int load() {
        return busy.get();
    }

    boolean hasFailed() {
        return hasFailed.get();
    }

    /** Of authentic pieces. */
    long bytes() {
        return bytes.get();
    }

    /** Null if that fails. The first failure is told. */
    byte @Nullable [] get(String name) {
        busy.incrementAndGet();
        try {
            return shelf.get(folder, name);
        } catch (IOException e) {
            fail(e);
            return null;
        } finally {
            busy.decrementAndGet();
        }
    }

    /** Null also if it is not authentic. */
    byte @Nullable [] get(PieceName name, Predicate<byte[]> isAuthentic) {
        byte[] found = get(name.toString());
        if (found != null && isAuthentic.test(found)) {
            bytes.addAndGet(found.length);
            return found;
        } else if (found != null && spoilt.add(name) && spoilt.size() <= MOST_TOLD) {
            say.accept("refusing " + folder + "/" + name + " from " + shelf.name() + ": it is damaged or forged.");
        }
        return null;
    }

    /** Deletes what it has of these pieces that was not authentic, so that they are sent again. */
    void deleteSpoilt(Set<String> ids) {
        try {
            shelf.delete(
                    folder,
                    spoilt.stream()
                            .filter(name -> ids.contains(name.id()))
                            .map(PieceName::toString)
                            .toList());
        } catch (IOException e) {
            fail(e);
        }
    }

    private void fail(IOException failure) {
        if (!hasFailed.getAndSet(true)) {
            say.accept("cannot read from " + shelf.name() + ": " + Shelf.why(failure) + ".");
        }
    }
}
