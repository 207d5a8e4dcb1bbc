package dev.reprise.programs;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** Prints from under frames of the JDK classes whose profiles the agent empties. */
public final class InCollections {
    public static void main(String[] args) {
        Map<String, Integer> sums = new HashMap<>();
        List<Integer> numbers = new ArrayList<>(List.of(3, 1, 2));
        numbers.forEach(outer -> sums.computeIfAbsent("from " + outer, key -> numbers.stream()
                .sorted(Comparator.comparing(number -> -number))
                .collect(Collectors.summingInt(number -> number * Steps.print(key)))));
        System.out.println(sums);
    }
}
