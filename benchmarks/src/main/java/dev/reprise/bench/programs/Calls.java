package dev.reprise.bench.programs;

/** Small calls, recursive and virtual: an expression tree, evaluated over and over. */
public final class Calls {
    private interface Term {
        long at(long x);
    }

    private record Scaled(long factor) implements Term {
        @Override
        public long at(long x) {
            return factor * x;
        }
    }

    private record Sum(Term left, Term right) implements Term {
        @Override
        public long at(long x) {
            return left.at(x) + right.at(x + 1);
        }
    }

    private record Mixed(Term left, Term right) implements Term {
        @Override
        public long at(long x) {
            return left.at(x) ^ right.at(x >>> 1);
        }
    }

    private Calls() {}

    public static void main(String[] args) {
        Term tree = grow(7, 1);
        while (true) {
            long total = 0;
            for (int x = 0; x < 10_000; x++) {
                total += tree.at(x);
            }
            Meter.lap(total);
        }
    }

    private static Term grow(int depth, int number) {
        if (depth == 0) {
            return new Scaled(number);
        }
        Term left = grow(depth - 1, 2 * number);
        Term right = grow(depth - 1, 2 * number + 1);
        return number % 3 == 0 ? new Mixed(left, right) : new Sum(left, right);
    }
}
