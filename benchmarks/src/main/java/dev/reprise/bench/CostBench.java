package dev.reprise.bench;

import static dev.reprise.bench.Arguments.option;

import dev.reprise.bench.programs.Calls;
import dev.reprise.bench.programs.Loops;
import dev.reprise.bench.programs.Maps;
import dev.reprise.bench.programs.Streams;
import dev.reprise.bench.programs.Traffic;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.file.Path;
import java.util.EnumSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import org.apache.commons.cli.Options;

/** Measures what Reprise costs a plain Java program, which needs no GPU; what it costs CUDA's calls; or other levels. */
final class CostBench {
    /** What can be measured, each with its share of the three minutes that all may take. */
    enum Measure {
        LOOPS(22),
        CALLS(22),
        STREAMS(22),
        MAPS(22),
        LOCKS(22),
        QUEUES(22),
        START(5),
        CLASSES(10),
        OBJECTS(10),
        LIST(14),
        ARRAYS(12),
        DRIVER(60),
        SMALL(30),
        MEDIUM(60),
        CODING(10),
        PARTNER(80),
        STRIPES(90);

        static final EnumSet<Measure> OF_JAVA = EnumSet.range(LOOPS, ARRAYS);
        static final EnumSet<Measure> OF_LEVELS = EnumSet.range(CODING, STRIPES);
        static final EnumSet<Measure> OF_CUDA = EnumSet.range(DRIVER, MEDIUM);

        final int seconds;

        Measure(int seconds) {
            this.seconds = seconds;
        }

        String label() {
            return name().toLowerCase(Locale.ROOT);
        }
    }

    private static final Options OPTIONS = new Options()
            .addOption(
                    option(
                            "measure",
                            "LIST",
                            "any of loops,calls,streams,maps,locks,queues,start,classes,objects,list,arrays; for cuda, of driver,small,medium; for levels, of coding,partner,stripes (all)"))
            .addOption(option("runs", "N", "samples of each figure (as many as fit into three minutes)"))
            .addOption(option("dir", "DIR", "where snapshots go (/dev/shm)"))
            .addOption(option("size", "SIZE", "for levels: of the job (1G)"))
            .addOption(option("via", "COMMAND", "for levels: what runs the peers, such as 'ssh node2' (they run here)"))
            .addOption(option("host", "ADDRESS", "for levels: where they then are (127.0.0.1)"))
            .addOption(option("agent", "JAR", "reprise.jar (the build's)"))
            .addOption(option("demos", "JAR", "reprise-demo-apps.jar, which brings JCuda (the build's)"));

    private final Scratch scratch = new Scratch();
    private final Set<Measure> measures;
    private final int runs;
    private final Path directory;
    private final Programs programs;
    private final long bytes;
    private final Remote remote;

    /** {@code jar} is the benchmark's own, and {@code root} is where it was built. */
    CostBench(Path jar, Path root, EnumSet<Measure> family, String... args) throws IOException {
        Arguments line = new Arguments(OPTIONS, args);
        measures = line.chosen("measure", family);
        runs = line.atLeast(1, "runs", 0);
        directory = line.directory("/dev/shm");
        RepriseSide reprise = new RepriseSide(line.jar("agent", root.resolve(Settings.AGENT)));
        Programs own = new Programs(jar.toString(), scratch.create(directory), reprise);
        programs = family.equals(Measure.OF_CUDA) ? own.with(line.jar("demos", root.resolve(Settings.DEMOS))) : own;
        bytes = line.bytes("size", "1G");
        remote = new Remote(
                line.has("via") ? List.of(line.text("via", "").split(" +")) : List.of(),
                line.text("host", "127.0.0.1"),
                programs);
    }

    static String help() {
        return Arguments.help(
                "With 'java', 'cuda' or 'levels' first: measures what Reprise costs a plain Java program, CUDA's calls, or other levels.",
                OPTIONS);
    }

    void run(PrintStream out) throws IOException {
        Host.describe().forEach(out::println);
        out.println("Medians, with the least and the greatest sample.\n");
        for (Measure measure : measures) {
            Probe probe = probe(measure);
            long start = System.nanoTime();
            int done = 0;
            do {
                Path snapshots = scratch.create(directory);
                probe.run(snapshots);
                scratch.delete(snapshots);
                done++;
            } while (runs > 0 ? done < runs : fitsOneMore(measure, done, System.nanoTime() - start));
            out.println(measure.label() + ", samples: " + done);
            out.print(probe.report().indent(2));
        }
    }

    private static boolean fitsOneMore(Measure measure, int done, long nanosSpent) {
        return nanosSpent + nanosSpent / done < TimeUnit.SECONDS.toNanos(measure.seconds);
    }

    private Probe probe(Measure measure) throws IOException {
        return switch (measure) {
            case LOOPS -> new SpeedProbe(programs, Loops.class, measure.label());
            case CALLS -> new SpeedProbe(programs, Calls.class, measure.label());
            case STREAMS -> new SpeedProbe(programs, Streams.class, measure.label());
            case MAPS -> new SpeedProbe(programs, Maps.class, measure.label());
            case LOCKS, QUEUES -> new SpeedProbe(programs, Traffic.class, measure.label());
            case START -> new StartProbe(programs);
            case CLASSES -> {
                Path library = Library.write(scratch.create(directory).resolve("library.jar"));
                yield new StartProbe(programs.with(library), library.toString());
            }
            case DRIVER -> new CallProbe(programs);
            case SMALL -> new AllocationsProbe(programs, scratch, 1 << 10);
            case MEDIUM -> new AllocationsProbe(programs, scratch, 160 << 10);
            case OBJECTS -> new CaptureProbe(programs, measure.label(), 5_000_000);
            case LIST -> new CaptureProbe(programs, measure.label(), 10_000_000);
            case ARRAYS -> new CaptureProbe(programs, measure.label(), 1 << 30);
            case CODING -> new CodingProbe();
            case PARTNER, STRIPES -> new PartnerProbe(remote, bytes, measure == Measure.STRIPES);
        };
    }
}
