package dev.reprise.levels.fetch;

import dev.reprise.levels.format.Catalogue;
import dev.reprise.levels.format.Edition;
import dev.reprise.levels.format.JobIndex;
import dev.reprise.levels.format.Label;
import dev.reprise.levels.shelf.Shelf;
import dev.reprise.seam.RepriseException;
import dev.reprise.storage.Crew;
import dev.reprise.storage.SnapshotName;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayDeque;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.stream.Collectors;

/** Finds out which job a directory belongs to, where its own contents do not settle that. */
final class Jobs {
    private static final int AT_ONCE = 16;
    private static final int MOST_LISTED = 50;
    private static final int MOST_PROGRAM_CHARS = 100;

    private record Job(String id, Edition edition, Label label) {
        @Override
        public String toString() {
            String program = label.program();
            return "\n  " + id + "  snapshot " + edition.number() + " of "
                    + Instant.ofEpochMilli(edition.createdMillis()).truncatedTo(ChronoUnit.SECONDS)
                    + "  " + label.host() + ":" + label.directories().get(0) + "  "
                    + (program.length() > MOST_PROGRAM_CHARS
                            ? program.substring(0, MOST_PROGRAM_CHARS) + "..."
                            : program);
        }
    }

    private Jobs() {}

    /** Returns the id of the one job that kept its snapshots there. Throws if there is none, or several. */
    static String ofDirectory(Path store, Survey survey) throws IOException {
        Set<String> folders = new TreeSet<>();
        survey.ask(Shelf::folders).values().forEach(folders::addAll);
        folders.removeIf(folder -> !SnapshotName.isJob(folder));
        Queue<Job> all = new ConcurrentLinkedQueue<>();
        Queue<String> strangers = new ConcurrentLinkedQueue<>();
        try (Crew crew = new Crew()) {
            crew.runAll(Crew.shared(
                    folders.stream()
                            .<Crew.Task>map(id -> () -> describe(id, survey, all, strangers))
                            .toList(),
                    AT_ONCE));
        }
        Set<String> names = namesOf(store);
        List<Job> matching = all.stream()
                .filter(job -> !Collections.disjoint(job.label.directories(), names))
                .toList();
        if (matching.size() == 1) {
            return matching.get(0).id;
        } else if (!matching.isEmpty()) {
            throw new RepriseException(matching.size() + " jobs kept their snapshots in " + store
                    + ". Choose one with --job ID:" + list(matching));
        }
        throw new RepriseException("There is no snapshot in " + store
                + ", and no level has a job that kept its snapshots there." + survey.account()
                + (strangers.isEmpty()
                        ? ""
                        : " The copies of " + strangers.size()
                                + " of the jobs there are refused: they have been changed, or were "
                                + survey.otherSecret() + ".")
                + (all.isEmpty()
                        ? " Check the secret, --partners and --global."
                        : " To restore one of these, add --job ID:" + list(all)));
    }

    /** Throws if another job has started with that directory, on another node, since this one's newest snapshot. */
    static void checkNoneIsLater(Path store, String job, Edition newest, Survey survey) throws IOException {
        Map<String, Long> starts = new HashMap<>();
        for (String name : namesOf(store)) {
            survey.ask(shelf -> JobIndex.read(shelf, survey.secret, name))
                    .values()
                    .forEach(found -> found.forEach((id, millis) -> starts.merge(id, millis, Math::min)));
        }
        Queue<Job> later = new ArrayDeque<>();
        starts.forEach((id, millis) -> {
            if (!id.equals(job) && millis > newest.createdMillis()) {
                describe(id, survey, later, new ArrayDeque<>());
            }
        });
        if (!later.isEmpty()) {
            throw new RepriseException(store + " holds job " + job
                    + ", but the path has been used on another node since its last snapshot. " + "Choose with --job "
                    + job + ", or with the id of one of these:" + list(later));
        }
    }

    private static Set<String> namesOf(Path store) throws IOException {
        return new HashSet<>(
                List.of(store.normalize().toString(), store.toRealPath().toString()));
    }

    private static void describe(String id, Survey survey, Queue<Job> all, Queue<String> strangers) {
        Holdings holdings = new Holdings(survey, id);
        for (Edition edition : holdings.editions()) {
            Catalogue catalogue = holdings.catalogue(edition);
            if (catalogue != null) {
                all.add(new Job(id, edition, catalogue.label()));
                return;
            }
        }
        if (!holdings.editions().isEmpty()) {
            strangers.add(id);
        }
    }

    private static String list(Collection<Job> jobs) {
        return jobs.stream()
                        .sorted(Comparator.comparing(Job::edition).reversed())
                        .limit(MOST_LISTED)
                        .map(Job::toString)
                        .collect(Collectors.joining())
                + (jobs.size() > MOST_LISTED ? "\n  and " + (jobs.size() - MOST_LISTED) + " older ones" : "");
    }
}
