package dev.reprise.levels.fetch;

import dev.reprise.levels.format.Catalogue;
import dev.reprise.levels.format.Edition;
import dev.reprise.levels.format.Names;
import dev.reprise.storage.DamagedSnapshotException;
import dev.reprise.storage.UndoFiles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;

/** The copy of a job's undo journal on other levels. It replaces the store's own if the job has run elsewhere since. */
final class JournalCopy {
    private final Path directory;
    private final Holdings holdings;
    private final Consumer<String> say;
    private final List<Edition> newer;

    JournalCopy(Path store, String job, Survey survey) throws IOException {
        directory = UndoFiles.directory(store, job);
        holdings = new Holdings(survey, Names.journalFolder(job));
        say = survey.say;
        FileTime own = UndoFiles.lastChange(directory);
        newer = new ArrayList<>(holdings.editions());
        newer.removeIf(edition -> own != null && edition.createdMillis() <= own.toMillis());
    }

    boolean isNewer() {
        return !newer.isEmpty();
    }

    long latestRun() {
        return holdings.latestRun();
    }

    /** Fetches it if it is newer. */
    void bring() throws IOException {
        for (Edition edition : List.copyOf(newer)) {
            newer.remove(edition);
            Catalogue catalogue = holdings.catalogue(edition);
            if (catalogue != null && holdings.lack(catalogue) == null && bring(catalogue, edition)) {
                newer.clear();
                return;
            }
            say.accept("no level has the undo journal of " + Instant.ofEpochMilli(edition.createdMillis())
                    + " intact, so the job's last changes to its files may not be rolled back.");
        }
    }

    private boolean bring(Catalogue catalogue, Edition edition) throws IOException {
        try (Fetch fetch = new Fetch(catalogue, directory, holdings)) {
            fetch.awaitFiles(file -> true);
            // Or it would pass for newer than what a run elsewhere adds from now on.
            FileTime time = FileTime.fromMillis(edition.createdMillis());
            for (String file : catalogue.lengths().keySet()) {
                Files.setLastModifiedTime(fetch.arrival.directory().resolve(file), time);
            }
            Files.setLastModifiedTime(fetch.arrival.directory(), time);
            fetch.land();
            holdings.deleteSpoilt(catalogue);
            return true;
        } catch (DamagedSnapshotException e) {
            return false;
        }
    }
}
