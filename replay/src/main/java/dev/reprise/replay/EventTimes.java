package dev.reprise.replay;

import dev.reprise.cuda.Driver;
import dev.reprise.replay.Entry.Event;
import dev.reprise.replay.Entry.Recorded;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/** Keeps the time between events across a restore, as though the restore had followed the checkpoint at once. */
public final class EventTimes {
    private static final int DISABLE_TIMING = 2;

    private EventTimes() {}

    /** The true time between two events, given what this process's driver measures. */
    public static double elapsed(Log log, long start, long end, float measured) {
        double startAge = age(log, start);
        double endAge = age(log, end);
        // A restore recorded both, so all that the driver measures is the gap between those two calls.
        return (startAge != 0 && endAge != 0 ? 0 : measured) + startAge - endAge;
    }

    /** The entries that give the timed events of a context their present age. It must be current and idle. */
    public static List<Recorded> measure(Driver driver, Log log, Handles handles, long context) {
        List<Long> events = new ArrayList<>();
        for (Entry entry : log.under(context)) {
            if (entry instanceof Recorded
                    && log.resource(entry.owner()) instanceof Event event
                    && (event.flags() & DISABLE_TIMING) == 0) {
                events.add(event.handle());
            }
        }
        if (events.isEmpty()) {
            return List.of();
        }
        List<Aged> newestFirst = new ArrayList<>();
        long now = driver.eventCreate(0);
        try {
            driver.eventRecord(now, 0);
            driver.eventSynchronize(now);
            for (long event : events) {
                newestFirst.add(new Aged(event, driver.eventElapsedTime(handles.real(event), now) + age(log, event)));
            }
        } finally {
            driver.eventDestroy(now);
        }
        Collections.sort(newestFirst);

        // The driver answers in floats, too coarse for two close events long ago: add up the steps between neighbours.
        List<Recorded> ages = new ArrayList<>();
        long newer = newestFirst.get(0).event;
        double age = Math.max(newestFirst.get(0).roughAge, Float.MIN_NORMAL);
        for (Aged older : newestFirst) {
            float measured = driver.eventElapsedTime(handles.real(older.event), handles.real(newer));
            age += elapsed(log, older.event, newer, measured);
            ages.add(new Recorded(older.event, age));
            newer = older.event;
        }
        return ages;
    }

    private static double age(Log log, long event) {
        for (Entry setting : log.settings(event)) {
            if (setting instanceof Recorded recorded) {
                return recorded.ageMillis();
            }
        }
        return 0;
    }

    private record Aged(long event, double roughAge) implements Comparable<Aged> {
        @Override
        public int compareTo(Aged other) {
            return Double.compare(roughAge, other.roughAge);
        }
    }
}
