package dev.reprise.levels.fetch;

import dev.reprise.levels.format.Secret;
import dev.reprise.levels.format.SecretText;
import dev.reprise.levels.shelf.Shelf;
import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Asks all shelves at once, and remembers which of them failed. Each failure is told once. */
final class Survey {
    /** A shared file system that hangs has no time limit of its own. */
    private static final long PATIENCE_SECONDS = 90;

    private static final int MOST_AT_ONCE = 64;

    final Secret secret;
    final Consumer<String> say;
    private final ExecutorService threads = Executors.newFixedThreadPool(MOST_AT_ONCE, work -> {
        Thread thread = new Thread(work, "reprise-survey");
        thread.setDaemon(true);
        return thread;
    });
    private final Set<Shelf> shelves = new LinkedHashSet<>();
    private final Set<Shelf> unreachable = ConcurrentHashMap.newKeySet();

    interface Question<T> {
        T ask(Shelf shelf) throws IOException;
    }

    Survey(Secret secret, Consumer<String> say) {
        this.secret = secret;
        this.say = say;
    }

    /** Returns whether any is new. */
    boolean add(List<Shelf> more) {
        return shelves.addAll(more);
    }

    /** The answers of those that gave one. */
    <T> Map<Shelf, T> ask(Question<T> question) {
        Map<Shelf, Future<T>> asked = new LinkedHashMap<>();
        shelves.stream()
                .filter(shelf -> !unreachable.contains(shelf))
                .forEach(shelf -> asked.put(shelf, threads.submit(() -> question.ask(shelf))));
        Map<Shelf, T> answers = new LinkedHashMap<>();
        long end = System.nanoTime() + TimeUnit.SECONDS.toNanos(PATIENCE_SECONDS);
        asked.forEach((shelf, answer) -> {
            try {
                answers.put(shelf, answer.get(end - System.nanoTime(), TimeUnit.NANOSECONDS));
            } catch (ExecutionException e) {
                lose(
                        shelf,
                        e.getCause() instanceof IOException failure
                                ? Shelf.why(failure)
                                : String.valueOf(e.getCause()));
            } catch (TimeoutException | InterruptedException e) {
                lose(shelf, "it does not answer");
            }
        });
        return answers;
    }

    private void lose(Shelf shelf, String why) {
        if (unreachable.add(shelf)) {
            say.accept("going on without " + shelf.name() + ": " + why + ".");
        }
    }

    /** For a message about copies that are not authentic. */
    String otherSecret() {
        return secret.exists()
                ? "made with another secret"
                : "made with a secret, and " + SecretText.VARIABLE + " is not set";
    }

    /** For a message: where it has looked, and where it could not. */
    String account() {
        String asked = names(shelves.stream().filter(shelf -> !unreachable.contains(shelf)));
        return (asked.isEmpty() ? "" : " Asked: " + asked + ".")
                + (unreachable.isEmpty()
                        ? ""
                        : " Not reached: " + names(shelves.stream().filter(unreachable::contains)) + ".");
    }

    private static String names(Stream<Shelf> some) {
        return some.map(Shelf::name).collect(Collectors.joining(", "));
    }
}
