package dev.reprise.levels.send;

import dev.reprise.levels.format.Edition;
import dev.reprise.storage.HeldFiles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** What there is to copy to one folder: the newest edition, and the draft of the next. Senders skip the ones between. */
final class Outbox {
    private final Map<Object, Fingerprint> known = new HashMap<>();

    /** Once for each sender that is copying it. */
    private final List<Parcel> inUse = new ArrayList<>();

    private State state = new State(null, null, false);

    /** @param isLeaving the job is about to exit, so everything is due */
    record State(@Nullable Parcel newest, @Nullable Path draft, boolean isLeaving) {}

    synchronized State state() {
        return state;
    }

    synchronized void add(Path directory, Edition edition, HeldFiles files) {
        Parcel before = state.newest;
        Parcel parcel = new Parcel(directory, edition, files, known);
        known.keySet().retainAll(parcel.identities());
        state = new State(parcel, null, state.isLeaving);
        closeIfUnused(before);
        notifyAll();
    }

    synchronized void update(@Nullable Path draft, boolean isLeaving) {
        state = new State(state.newest, draft, isLeaving);
        Parcel newest = state.newest;
        if (newest != null
                && !inUse.isEmpty()
                && newest.directory.toFile().getParentFile().getUsableSpace() < newest.bytes() * 5 / 4) {
            // Files that have been pruned keep their room for as long as they are open, and the next snapshot needs it.
            inUse.stream().filter(parcel -> !Files.exists(parcel.directory)).forEach(Parcel::close);
        }
        notifyAll();
    }

    /** What the draft has written so far, for the caller to {@link #giveBack}. */
    synchronized Parcel soFar(Path draft) throws IOException {
        Parcel parcel = new Parcel(draft, new Edition(0, 0), HeldFiles.ofDraft(draft), known);
        inUse.add(parcel);
        return parcel;
    }

    /** Keeps it open until {@link #giveBack}. Returns false if there is a newer one by now. */
    synchronized boolean borrow(Parcel parcel) {
        return parcel == state.newest && inUse.add(parcel);
    }

    synchronized void giveBack(Parcel parcel) {
        inUse.remove(parcel);
        closeIfUnused(parcel);
    }

    /** Returns when the state is another, or at the latest after that time. */
    synchronized void await(State seen, Duration time) throws InterruptedException {
        long end = System.nanoTime() + time.toNanos();
        while (state.equals(seen) && end - System.nanoTime() > 0) {
            TimeUnit.NANOSECONDS.timedWait(this, end - System.nanoTime());
        }
    }

    private void closeIfUnused(@Nullable Parcel parcel) {
        if (parcel != null && parcel != state.newest && !inUse.contains(parcel)) {
            parcel.close();
        }
    }
}
