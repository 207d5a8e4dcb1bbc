package dev.reprise.agent.courier;

import static dev.reprise.agent.os.Stderr.LOG;

import dev.reprise.agent.courier.Message.Verb;
import dev.reprise.agent.job.LevelOptions;
import dev.reprise.agent.job.Options;
import dev.reprise.levels.Shelves;
import dev.reprise.levels.fetch.Search;
import dev.reprise.levels.fetch.Wanted;
import dev.reprise.levels.format.Label;
import dev.reprise.levels.format.Secret;
import dev.reprise.levels.format.WarmUp;
import dev.reprise.levels.send.Dispatch;
import dev.reprise.seam.RepriseException;
import dev.reprise.storage.DamagedSnapshotException;
import dev.reprise.storage.Failures;
import java.io.DataInputStream;
import java.io.File;
import java.io.FileDescriptor;
import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import org.jspecify.annotations.Nullable;

/** The courier's own process. It answers the job on the socket that is its stdin, and ends when the job does. */
public final class Courier {
    public static final String COMMAND = "courier";

    private final File jar;
    private LevelOptions levels = LevelOptions.NONE;
    private @Nullable String secret;
    private @Nullable Shelves shelves;
    private @Nullable Path searched;
    private @Nullable Search search;
    private @Nullable Dispatch dispatch;

    /** Of a message that has no answer of its own. */
    private @Nullable Message failure;

    private Courier(File jar) {
        this.jar = jar;
    }

    public static void run(File jar) {
        WarmUp.start();
        Courier courier = new Courier(jar);
        ExecutorService worker = Executors.newSingleThreadExecutor();
        DataInputStream in = new DataInputStream(new FileInputStream(FileDescriptor.in));
        OutputStream out = new FileOutputStream(FileDescriptor.in);
        try {
            while (true) {
                Message message = Message.read(length -> {
                    byte[] bytes = new byte[length];
                    in.readFully(bytes);
                    return bytes;
                });
                worker.execute(() -> courier.serve(message, out));
            }
        } catch (IOException jobHasEnded) {
            // At once, whatever is under way: the store may be another run's in a moment.
            Runtime.getRuntime().halt(0);
        }
    }

    private void serve(Message message, OutputStream out) {
        Message answer;
        try {
            answer = failure != null ? failure : answer(message);
        } catch (DamagedSnapshotException e) {
            answer = Message.of(Verb.DAMAGED, String.valueOf(e.getMessage()));
        } catch (RepriseException e) {
            answer = Message.of(Verb.FAILED, String.valueOf(e.getMessage()));
        } catch (IOException e) {
            answer = Message.of(Verb.FAILED, "Cannot fetch a snapshot: " + Failures.explain(e));
        } catch (RuntimeException | Error e) {
            LOG.error("A fault in Reprise. Please report this.", e);
            answer = Message.of(Verb.FAILED, e);
        }
        try {
            if (message.verb() != Verb.SET_UP && message.verb() != Verb.FIND) {
                out.write(answer.encode());
            } else if (answer.verb() != Verb.DONE) {
                failure = answer;
            }
        } catch (IOException jobHasEnded) {
            // The main thread sees that too.
        }
    }

    private Message answer(Message message) throws IOException {
        switch (message.verb()) {
            case SET_UP -> setUp(message);
            case FIND -> find(message);
            case AWAIT -> search().await(message.text(0), message.number(1), message.number(2));
            case CONFIRM -> {
                return Message.of(Verb.DONE, search().confirm(message.path(0)));
            }
            case NEXT -> {
                return Message.of(Verb.DONE, search().next());
            }
            case LAND -> {
                return Message.of(Verb.DONE, search().land());
            }
            case START -> {
                return Message.of(Verb.DONE, start(message));
            }
            default -> {
                return update(message);
            }
        }
        return Message.of(Verb.DONE);
    }

    private void setUp(Message message) {
        for (int i = 1; i < message.words().size(); i += 2) {
            System.setProperty(message.text(i), message.text(i + 1));
        }
        levels = Options.defaults().with(message.text(0)).levels();
        String text = levels.secret();
        if (shelves == null || !Objects.equals(text, secret)) {
            secret = text;
            shelves = new Shelves(new Secret(text), jar.toPath());
        }
    }

    private void find(Message message) throws IOException {
        searched = message.path(0);
        Wanted wanted = new Wanted(
                searched,
                message.text(1).isEmpty() ? null : message.text(1),
                message.number(2),
                levels.values().containsKey(LevelOptions.PARTNERS) ? levels.partners() : null,
                levels.values().containsKey(LevelOptions.GLOBAL) ? levels.text(LevelOptions.GLOBAL) : null);
        search = new Search(wanted, Objects.requireNonNull(shelves), LOG::info);
    }

    private Search search() {
        return Objects.requireNonNull(search);
    }

    /** Returns when the run counts as started, which is after every other even if this node's clock is behind. */
    private long start(Message message) throws IOException {
        Path store = message.path(0);
        Set<String> names = new LinkedHashSet<>();
        if (searched != null && Files.isSameFile(searched, store)) {
            names.add(searched.normalize().toString());
        }
        names.addAll(List.of(message.path(1).normalize().toString(), store.toString()));
        Label label = new Label(
                List.copyOf(names),
                Files.readString(Path.of("/proc/sys/kernel/hostname")).strip(),
                message.text(4),
                levels.text(LevelOptions.PARTNERS),
                levels.text(LevelOptions.GLOBAL));
        long run = Math.max(message.number(3), search == null ? 0 : search.latestRun() + 1);
        search = null;
        Shelves open = Objects.requireNonNull(shelves);
        dispatch = new Dispatch(store, message.text(2), run, label, levels.open(open), open.secret, LOG::info);
        return run;
    }

    private Message update(Message message) {
        Dispatch started = Objects.requireNonNull(dispatch);
        started.update(message.pathIfAny(0), message.pathIfAny(1), message.flag(2));
        return Message.of(Verb.DONE, started.oldestNumber(), started.isSettled(), String.join(", ", started.lagging()));
    }
}
