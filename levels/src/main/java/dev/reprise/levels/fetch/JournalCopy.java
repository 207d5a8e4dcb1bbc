package dev.reprise.levels.fetch;

import dev.reprise.levels.format.Catalogue;
import dev.reprise.levels.format.Edition;
import dev.reprise.levels.format.Names;
import dev.reprise.seam.UndoName;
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
    private boolean hasBrought;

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

    /**
     * If it is newer, fetches the newest that reaches back to a snapshot; failing that the newest, which refuses it.
     * Returns whether there is a newer one than the store had.
     */
    boolean bring(long number) throws IOException {
        if (hasBrought && UndoFiles.newestLost(directory) < number) {
            return true;
        }
        for (long needed : new long[] {number, Long.MAX_VALUE}) {
            for (Edition edition : newer) {
                Catalogue catalogue =
                        holdings.catalogue(edition, found -> reaches(found, needed) && holdings.lack(found) == null);
                if (catalogue != null && bring(catalogue, edition)) {
                    say.accept("fetched the undo journal of " + Instant.ofEpochMilli(edition.createdMillis())
                            + ". It knows of no later change to the job's files.");
                    hasBrought = true;
                    return true;
                }
            }
        }
        if (isNewer()) {
            say.accept(
                    "no level has the undo journal intact, so the job's changes to its files may not be rolled back.");
        }
        return isNewer();
    }

    /** See {@link UndoFiles#addDoubt}. */
    void doubt(Edition newest) throws IOException {
        UndoFiles.addDoubt(directory, FileTime.fromMillis(newest.createdMillis()));
    }

    private static boolean reaches(Catalogue catalogue, long number) {
        return catalogue.lengths().keySet().stream()
                .map(UndoName::parse)
                .noneMatch(name -> name != null && name.isLost() && name.number() >= number);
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
