package dev.reprise.bench;

import static dev.reprise.bench.Arguments.option;

import com.sun.jna.LastErrorException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.apache.commons.cli.Options;
import org.jspecify.annotations.Nullable;

/** What a command of many parts runs them with. A part that fails does not stop the others. */
final class Rig {
    final Scratch scratch = new Scratch();
    final RepriseSide reprise;
    final Demos demos;
    private final List<String> failed = new ArrayList<>();

    /** Jars that no option names are those built under {@code root}. */
    Rig(Arguments line, Path root) throws IOException {
        reprise = new RepriseSide(line.jar("agent", root.resolve(Settings.AGENT)));
        demos = new Demos(
                line.jar("demos", root.resolve(Settings.DEMOS)),
                line.has("emulator") ? line.jar("emulator", root) : null,
                scratch.create(Scratch.LOGS));
    }

    static Options withJars(Options options) {
        return options.addOption(option("agent", "JAR", "reprise.jar (the build's)"))
                .addOption(option("demos", "JAR", "reprise-demo-apps.jar, with its lib/ beside it (the build's)"))
                .addOption(option("emulator", "JAR", "try Reprise's side on this emulator, without a GPU"));
    }

    /** Prints the host's description, and returns it. */
    List<String> begin() throws IOException {
        List<String> platform = Host.describeWithGpu(demos.emulator() != null);
        platform.forEach(System.out::println);
        return platform;
    }

    /** Runs a part in an empty directory under {@code parent}. */
    void attempt(String part, Path parent, Scratch.Task task) {
        System.out.println(part);
        long start = System.nanoTime();
        try {
            scratch.in(parent, task);
            say("took %.1f s", (System.nanoTime() - start) / 1e9);
        } catch (BenchmarkException | IOException | UncheckedIOException | LastErrorException e) {
            failed.add(part);
            say("FAILED: %s", e instanceof BenchmarkException ? e.getMessage() : e.toString());
        }
    }

    /** Runs a part that stores so many bytes. */
    void attempt(long bytes, String part, Path parent, Scratch.Task task) {
        attempt(Sizes.format(bytes) + ", " + part, parent, directory -> {
            Scratch.requireRoom(parent, bytes);
            task.run(directory);
        });
    }

    void end() {
        if (!failed.isEmpty()) {
            throw new BenchmarkException("These failed: " + String.join("; ", failed));
        }
    }

    /** Prints a result of the present part. */
    @SuppressWarnings("AnnotateFormatMethod") // The annotation is not on the class path.
    static void say(String format, @Nullable Object... arguments) {
        System.out.println("  " + String.format(Locale.ROOT, format, arguments));
    }
}
