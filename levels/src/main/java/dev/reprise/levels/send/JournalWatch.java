package dev.reprise.levels.send;

import dev.reprise.levels.format.Edition;
import dev.reprise.storage.HeldFiles;
import dev.reprise.storage.UndoFiles;
import java.io.IOException;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;

/** Hands one level the part of the job's undo journal that its snapshots need, whenever that has changed. */
final class JournalWatch {
    final Outbox outbox = new Outbox();
    private final Path directory;
    private final Sender snapshots;
    private long versions;

    JournalWatch(Path directory, Sender snapshots) {
        this.directory = directory;
        this.snapshots = snapshots;
    }

    synchronized void look() {
        snapshots.outdate(UndoFiles.newestLost(directory));
        // More of it would only take the room that the next snapshot needs.
        if (snapshots.isFull()) {
            return;
        }
        try {
            // Taken first, so that the store's own journal is never older than its copy.
            FileTime changed = UndoFiles.lastChange(directory);
            if (changed != null) {
                offer(changed.toMillis(), HeldFiles.ofJournal(directory, snapshots.oldestNumber()));
            }
        } catch (IOException prunedMeanwhile) {
            // The next look finds it at rest.
        }
    }

    private void offer(long changed, HeldFiles files) {
        Parcel last = outbox.state().newest();
        boolean isKnown = last == null
                ? files.lengths().isEmpty()
                : changed == last.edition.createdMillis() && files.lengths().equals(last.lengths());
        if (isKnown) {
            files.close();
        } else {
            outbox.add(directory, new Edition(changed, ++versions), files);
        }
    }
}
