package dev.reprise.programs;

import java.util.LinkedHashMap;
import java.util.Map;

/** Uses each of some objects once a step, so that a difference after a restore names the one at fault. */
final class Probes {
    /** Holds its object in a lambda's field. */
    interface Probe<T> {
        Object use(T held) throws Throwable;
    }

    private final Map<String, Probe<Integer>> probes = new LinkedHashMap<>();

    <T> void add(String name, T held, Probe<T> probe) {
        probes.put(name, step -> probe.use(held));
    }

    void run() throws Throwable {
        for (int step = 0; step < 3; step++) {
            for (Map.Entry<String, Probe<Integer>> probe : probes.entrySet()) {
                System.out.println(probe.getKey() + ": " + probe.getValue().use(step));
            }
            Steps.print("step");
        }
    }
}
