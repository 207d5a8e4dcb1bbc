package dev.reprise.levels.fetch;

import dev.reprise.levels.Shelves;
import dev.reprise.levels.format.Catalogue;
import dev.reprise.levels.format.Edition;
import dev.reprise.levels.format.Label;
import dev.reprise.levels.peer.Address;
import dev.reprise.levels.shelf.Shelf;
import dev.reprise.seam.RepriseException;
import dev.reprise.seam.Units;
import dev.reprise.storage.DamagedSnapshotException;
import dev.reprise.storage.Snapshot;
import dev.reprise.storage.SnapshotName;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Offers a restore the job's snapshots one by one, newest first, from its store or else from what the levels hold
 * between them. A snapshot that is damaged in the store is so offered a second time, mended. For one thread.
 */
public final class Search implements AutoCloseable {
    private final Path store;
    private final String job;
    private final Survey survey;
    private final Holdings holdings;
    private final JournalCopy journal;

    /** The store's snapshots of the job, whatever their state. */
    private final Map<Long, Path> local = new HashMap<>();

    private final Deque<Candidate> candidates = new ArrayDeque<>();
    private final Edition newest;
    private boolean hasLocalPieces;
    private @Nullable Fetch fetch;
    private long fetchNumber;
    private long fetchStart;

    /** @param path null if it is to be fetched */
    private record Candidate(Edition edition, @Nullable Path path) {}

    /** Only reads. */
    public Search(Wanted wanted, Shelves shelves, Consumer<String> say) throws IOException {
        store = wanted.store();
        survey = new Survey(shelves.secret, say);
        survey.add(open(shelves, wanted.partners(), wanted.global()));
        List<SnapshotName> names = SnapshotName.list(store);
        job = wanted.job() != null
                ? wanted.job()
                : names.isEmpty()
                        ? Jobs.ofDirectory(store, survey)
                        : names.get(0).job();
        names.stream()
                .filter(name -> name.job().equals(job))
                .forEach(name -> local.put(name.number(), store.resolve(name.toString())));

        Holdings named = new Holdings(survey, job);
        holdings = addRecordedLevels(named, wanted, shelves) ? new Holdings(survey, job) : named;
        journal = new JournalCopy(store, job, survey);

        List<Candidate> all = new ArrayList<>();
        local.forEach((number, path) -> {
            if (wanted.number() == 0 || number == wanted.number()) {
                addIfIntact(path, all);
            }
        });
        holdings.editions().stream()
                .filter(edition -> wanted.number() == 0 || edition.number() == wanted.number())
                .forEach(edition -> all.add(new Candidate(edition, null)));
        all.sort(Comparator.comparing(Candidate::edition).reversed());
        candidates.addAll(all);
        newest = Stream.concat(holdings.editions().stream(), all.stream().map(Candidate::edition))
                .max(Comparator.naturalOrder())
                .orElse(new Edition(0, 0));
        if (wanted.job() == null && !names.isEmpty() && !all.isEmpty()) {
            Jobs.checkNoneIsLater(store, job, newest, survey);
        }
        long highest = local.keySet().stream().max(Comparator.naturalOrder()).orElse(0L);
        if (wanted.number() == 0 && !all.isEmpty() && all.get(0).path == null && highest > newest.number()) {
            say.accept("the levels' snapshot " + newest.number() + " was taken after the store's snapshot " + highest
                    + ", by a run that was restored from an earlier one.");
        }
    }

    private static List<Shelf> open(Shelves shelves, @Nullable List<Address> partners, @Nullable String global) {
        List<Shelf> open = new ArrayList<>();
        Objects.requireNonNullElse(partners, List.<Address>of()).forEach(partner -> open.add(shelves.partner(partner)));
        if (global != null && !global.isEmpty()) {
            open.add(shelves.global(global));
        }
        return open;
    }

    /** Returns whether the newest catalogue names any that the caller has left open. */
    private boolean addRecordedLevels(Holdings named, Wanted wanted, Shelves shelves) {
        Optional<Label> label = named.editions().stream()
                .map(named::catalogue)
                .filter(Objects::nonNull)
                .map(Catalogue::label)
                .findFirst();
        return label.isPresent()
                && survey.add(open(
                        shelves,
                        wanted.partners() == null && !label.get().partners().isEmpty()
                                ? Address.parseAll(label.get().partners())
                                : null,
                        wanted.global() == null ? label.get().global() : null));
    }

    private void addIfIntact(Path path, List<Candidate> all) {
        try {
            all.add(new Candidate(Edition.of(Snapshot.open(path)), path));
        } catch (DamagedSnapshotException e) {
            survey.say.accept(String.valueOf(e.getMessage()));
        }
    }

    /** When the last run that is known to any level started. */
    public long latestRun() {
        return Math.max(holdings.latestRun(), journal.latestRun());
    }

    /** Whether {@link #next} would return this snapshot and change nothing. If so, this counts as that call. */
    public boolean confirm(Path snapshot) throws IOException {
        Candidate first = candidates.peek();
        return first != null
                && first.path != null
                && Files.isSameFile(first.path, snapshot)
                && !journal.isNewer()
                && candidates.remove(first);
    }

    /**
     * Returns the directory of the next snapshot to try. If that is partial, its data must be {@link #await}ed, and it
     * must {@link #land}. The caller holds the store's lock.
     */
    public Path next() throws IOException {
        close();
        for (Candidate candidate; (candidate = candidates.poll()) != null; ) {
            Path path = candidate.path != null ? candidate.path : startFetch(candidate.edition);
            if (path != null) {
                boolean hasRunElsewhere = journal.bring(candidate.edition.number())
                        || (candidate.path == null && !local.containsKey(candidate.edition.number()));
                if (hasRunElsewhere) {
                    journal.doubt(newest);
                }
                return path;
            }
        }
        throw new RepriseException(
                "The levels cannot supply any " + (holdings.editions().isEmpty() && local.isEmpty() ? "" : "whole ")
                        + "snapshot of job " + job + " for " + store + "." + survey.account()
                        + " Bring back what is missing, or name other levels with --partners and --global.");
    }

    private @Nullable Path startFetch(Edition edition) throws IOException {
        addLocalPieces();
        Catalogue catalogue = holdings.catalogue(edition);
        String lack = catalogue == null
                ? "its catalogue is damaged or forged, or was " + survey.otherSecret()
                : holdings.lack(catalogue);
        if (catalogue == null || lack != null) {
            survey.say.accept("passing over snapshot " + edition.number() + ": " + lack + ".");
            return null;
        }
        fetchNumber = edition.number();
        fetchStart = System.nanoTime();
        Fetch begun = new Fetch(catalogue, store.resolve(new SnapshotName(edition.number(), job).toString()), holdings);
        fetch = begun;
        try {
            begun.awaitFiles(file -> !Snapshot.isData(file));
            return begun.arrival.directory();
        } catch (DamagedSnapshotException e) {
            survey.say.accept(String.valueOf(e.getMessage()));
            close();
            return null;
        }
    }

    private void addLocalPieces() {
        for (Edition edition : hasLocalPieces ? Set.<Edition>of() : holdings.editions()) {
            Path directory = local.get(edition.number());
            Catalogue catalogue = directory == null ? null : holdings.catalogue(edition);
            if (directory != null && catalogue != null) {
                holdings.addLocal(catalogue, directory);
            }
        }
        hasLocalPieces = true;
    }

    public void await(String file, long from, long to) {
        Objects.requireNonNull(fetch).await(file, from, to);
    }

    /** Waits for the rest of the snapshot, and commits it to the store. Returns its path. */
    public Path land() throws IOException {
        try (Fetch done = Objects.requireNonNull(fetch)) {
            fetch = null;
            Path path = done.land();
            survey.say.accept("fetched snapshot " + fetchNumber + " in " + Units.millis(System.nanoTime() - fetchStart)
                    + ": " + holdings.account());
            holdings.deleteSpoilt(done.catalogue);
            return path;
        }
    }

    /** Discards a snapshot that has not landed. */
    @Override
    public void close() throws IOException {
        if (fetch != null) {
            fetch.close();
            fetch = null;
        }
    }
}
