package dev.reprise.bench;

import dev.reprise.bench.programs.CallTimes;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/** What a launch, an allocation and a free take under the agent, against the driver's own in the same process. */
final class CallProbe implements Probe {
    /** The rounds before it let the JIT settle, also after the trial. */
    private static final int TIMED_ROUND = 2;

    private record Timing(String name, Samples direct, Samples added) {}

    private final Programs programs;
    private final List<Timing> before = new ArrayList<>();
    private final List<Timing> after = new ArrayList<>();

    CallProbe(Programs programs) {
        this.programs = programs;
    }

    @Override
    public void run(Path snapshots) throws IOException {
        RepriseSide reprise = programs.reprise();
        try (Job job = programs.start(reprise.jvmOptions(snapshots), CallTimes.class)) {
            add(job.awaitStep(TIMED_ROUND), before);
            reprise.stop(job, snapshots);
            reprise.restore(job, snapshots);
            add(job.awaitStep(2 * TIMED_ROUND + 1), after);
        }
    }

    @Override
    public String report() {
        StringBuilder report = new StringBuilder("ns: the driver's own; the agent adds; it adds after a restore");
        for (int i = 0; i < before.size(); i++) {
            Timing timing = before.get(i);
            report.append(String.format(
                    Locale.ROOT,
                    "%n%s: %.0f; %s; %s",
                    timing.name,
                    timing.direct.median(),
                    timing.added.format("%+.0f", ""),
                    after.get(i).added.format("%+.0f", "")));
        }
        return report.toString();
    }

    private static void add(Line round, List<Timing> figures) {
        String[] timings = round.text().split(";", -1);
        for (int i = 0; i < timings.length; i++) {
            String[] fields = timings[i].split("=", -1);
            if (i == figures.size()) {
                figures.add(new Timing(fields[0], new Samples(), new Samples()));
            }
            double direct = Double.parseDouble(fields[2]);
            figures.get(i).direct.add(direct);
            figures.get(i).added.add(Double.parseDouble(fields[1]) - direct);
        }
    }
}
