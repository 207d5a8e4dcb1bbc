package dev.reprise.bench.programs;

import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Sequential streams, with lambdas, boxes and a hash map. */
public final class Streams {
    private Streams() {}

    public static void main(String[] args) {
        List<Integer> numbers = IntStream.range(0, 2000).boxed().toList();
        while (true) {
            long total = 0;
            for (int pass = 0; pass < 100; pass++) {
                Map<Integer, Long> sums = numbers.stream()
                        .filter(n -> n % 3 != 0)
                        .map(n -> n * 31)
                        .collect(Collectors.groupingBy(n -> n % 64, Collectors.summingLong(n -> n)));
                total += sums.values().stream().mapToLong(sum -> sum * sum).sum();
            }
            Meter.lap(total);
        }
    }
}
