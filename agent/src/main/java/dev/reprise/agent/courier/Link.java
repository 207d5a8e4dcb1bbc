package dev.reprise.agent.courier;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.US_ASCII;

import dev.reprise.agent.courier.Message.Verb;
import dev.reprise.agent.job.Launch;
import dev.reprise.agent.job.LevelOptions;
import dev.reprise.agent.job.Options;
import dev.reprise.agent.os.Child;
import dev.reprise.seam.RepriseException;
import dev.reprise.storage.DamagedSnapshotException;
import dev.reprise.storage.Supply;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** A job's way to its courier. Calls take turns, so whoever holds its monitor can exec with none half made. */
public final class Link implements Supply {
    /** It gets a quarter of a processor that the program wants too. */
    private static final int NICE = 5;

    /** Without -Xrs the JVM would take the signals that are meant for the job. */
    private static final List<String> FLAGS = List.of(
            "-Xrs",
            "-XX:+UseSerialGC",
            "-Xms96m",
            "-Xmn64m",
            "-Xmx2g",
            "-XX:-UsePerfData",
            "-Dslf4j.internal.verbosity=ERROR");

    /** How the job would itself reach an S3 server. */
    private static final List<String> NETWORK_PROPERTIES =
            List.of("javax.net.ssl.", "http.", "https.", "aws.", "java.net.prefer");

    private final Child child;

    /** The courier has ended. */
    static final class Lost extends RepriseException {
        Lost(IOException cause) {
            super(
                    "The process that copies snapshots between levels has failed: " + cause.getMessage()
                            + ". Check this node's free memory.",
                    cause);
        }
    }

    private Link(Child child) {
        this.child = child;
    }

    /** JNA must have started. The courier ends when this process does. */
    public static Link start(String java, File jar, String encoding) {
        List<String> command = new ArrayList<>(List.of(java));
        command.addAll(FLAGS);
        command.addAll(List.of("-jar", jar.toString(), Courier.COMMAND));
        try {
            List<String> environment = new ArrayList<>();
            for (String variable :
                    new String(Files.readAllBytes(Path.of("/proc/self/environ")), ISO_8859_1).split("\0", -1)) {
                // The job's agents and heap size are not for the courier.
                if (!variable.isEmpty() && !Launch.OPTION_VARIABLES.contains(variable.split("=", 2)[0])) {
                    environment.add(variable);
                }
            }
            if (US_ASCII.aliases().contains(encoding)) {
                // A snapshot may name a global directory that this locale cannot spell.
                environment.add(0, "LC_ALL=C.UTF-8");
            }
            return new Link(Child.start(command, encoding, environment, NICE));
        } catch (IOException e) {
            throw new Lost(e);
        }
    }

    /** One that has come through an exec, from its {@link #toString}. */
    public static Link parse(String text) {
        String[] numbers = text.split(":", 2);
        return new Link(new Child(Integer.parseInt(numbers[0]), Integer.parseInt(numbers[1])));
    }

    @Override
    public String toString() {
        return child.pid + ":" + child.socket;
    }

    public int descriptor() {
        return child.socket;
    }

    /** Gives the courier its levels. */
    public void setUp(LevelOptions levels) {
        List<String> words = new ArrayList<>(List.of(Options.join(levels.values())));
        for (String name : System.getProperties().stringPropertyNames()) {
            for (String prefix : NETWORK_PROPERTIES) {
                if (name.startsWith(prefix)) {
                    words.addAll(List.of(name, System.getProperty(name, "")));
                }
            }
        }
        tell(new Message(Verb.SET_UP, words));
    }

    /** Starts the search, and does not wait for it. */
    public void find(Path store, String job, long number) {
        tell(Message.of(Verb.FIND, store, job, number));
    }

    /** Whether this snapshot of the store is the newest that any level has, and can be restored as it is. */
    public boolean confirm(Path snapshot) {
        return ask(Message.of(Verb.CONFIRM, snapshot)).flag(0);
    }

    /** The next snapshot to try, whose data may still be arriving. Throws if there is none. */
    public Path next() {
        return ask(Message.of(Verb.NEXT)).path(0);
    }

    @Override
    public void await(String file, long from, long to) {
        ask(Message.of(Verb.AWAIT, file, from, to));
    }

    /** Returns the path that the arriving snapshot has once it is all there. */
    public Path land() {
        return ask(Message.of(Verb.LAND)).path(0);
    }

    /** For what has no answer. Its failure is the answer to the next question. */
    private synchronized void tell(Message message) {
        try {
            child.write(message.encode());
        } catch (IOException e) {
            throw new Lost(e);
        }
    }

    synchronized Message ask(Message question) {
        tell(question);
        Message answer;
        try {
            answer = Message.read(child::read);
        } catch (IOException e) {
            throw new Lost(e);
        }
        return switch (answer.verb()) {
            case DAMAGED -> throw new DamagedSnapshotException(answer.text(0));
            case FAILED -> throw new RepriseException(answer.text(0));
            default -> answer;
        };
    }

    void end() {
        child.end();
    }
}
