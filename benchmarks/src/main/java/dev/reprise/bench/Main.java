package dev.reprise.bench;

import com.sun.jna.LastErrorException;
import java.io.IOException;
import java.net.URISyntaxException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The benchmark's command line. */
public final class Main {
    private Main() {}

    public static void main(String[] args) throws URISyntaxException {
        if (List.of(args).contains("--help")) {
            System.out.print(String.join(
                    "\n",
                    Settings.help(),
                    CostBench.help(),
                    LiveBench.help(),
                    Sweep.help(),
                    SweepReport.help(),
                    StressBench.help()));
            return;
        }
        Path jar = Path.of(
                Main.class.getProtectionDomain().getCodeSource().getLocation().toURI());
        Path root = jar.resolve("../../..").normalize();
        try {
            String command = args.length == 0 ? "" : args[0];
            String[] rest = Arrays.stream(args).skip(1).toArray(String[]::new);
            switch (command) {
                case "java" -> new CostBench(jar, root, CostBench.Measure.OF_JAVA, rest).run(System.out);
                case "levels" -> new CostBench(jar, root, CostBench.Measure.OF_LEVELS, rest).run(System.out);
                case "cuda" -> {
                    System.out.println("GPU: " + Cuda.start().describe());
                    new CostBench(jar, root, CostBench.Measure.OF_CUDA, rest).run(System.out);
                }
                case "live" -> new LiveBench(root, rest).run();
                case "sweep" -> new Sweep(jar, root, rest).run();
                case "report" -> SweepReport.run(rest);
                case "stress" -> new StressBench(root, rest).run();
                default -> run(Settings.parse(root, args));
            }
        } catch (BenchmarkException e) {
            fail(e.getMessage());
        } catch (IOException | LastErrorException e) {
            fail(e);
        }
    }

    private static void run(Settings settings) throws IOException {
        List<String> platform = Host.describeWithGpu(settings.emulator() != null);
        List<Side> sides = new ArrayList<>();
        if (settings.sides().contains(Subject.REPRISE)) {
            sides.add(new RepriseSide(settings.agent()));
        }
        if (settings.sides().contains(Subject.PEER)) {
            PeerSide peer = new PeerSide(Cuda.start(), settings.criu());
            platform.add("CRIU: " + peer.criuVersion());
            sides.add(peer);
        }
        Results results = new Results(System.out);
        try {
            new Race(settings, sides, results, new Scratch(), System.out).run();
        } finally {
            System.out.print(Table.of(results));
            System.out.println();
            platform.forEach(System.out::println);
        }
    }

    private static void fail(@Nullable Object why) {
        System.err.println("bench: " + why);
        System.exit(1);
    }
}
