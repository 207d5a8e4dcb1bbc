package dev.reprise.programs;

import static dev.reprise.programs.Steps.print;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;
import java.util.function.IntConsumer;
import java.util.function.ToLongFunction;
import java.util.stream.IntStream;

/** Prints one line from each kind of frame, and then what the frame held. */
public final class Stacks {
    private static final Object OUTER = new Object();

    private int count = 3;

    record Pair(Object first, long second) {}

    interface Greeter {
        default String greet(double weight) {
            return "hello " + print("in a default method that has no more use for this") * weight;
        }
    }

    abstract static class Base implements Greeter {
        long scaled(long value) {
            return value * print("in an abstract class's method that has no more use for this");
        }
    }

    static final class Derived extends Base {
        @Override
        long scaled(long value) {
            return 1 + super.scaled(value);
        }
    }

    static String primitives(boolean z, byte b, char c, short s, int i, long j, float f, double d) {
        float nan = Float.intBitsToFloat(0x7FC00123);
        double sum = i + (j - (f * (d + print("among primitives"))));
        return z + " " + b + " " + c + " " + s + " " + sum + " " + Float.floatToRawIntBits(nan);
    }

    static Object pendingNew(long seed) {
        return new Pair(
                new Pair(seed * 2.5, seed + print("in the arguments of two constructors")), print("and of one"));
    }

    static int handlers(String name) {
        int result = 7;
        try {
            try {
                result += print("in a try block");
                throw new IllegalStateException(name);
            } catch (IllegalStateException e) {
                result *= print("in a catch block");
                throw new IllegalArgumentException(e.getStackTrace()[0].toString(), e);
            } finally {
                result -= print("in a finally block, with an exception on its way");
            }
        } catch (IllegalArgumentException e) {
            return result + e.getMessage().length() + e.getCause().getMessage().length();
        }
    }

    synchronized String monitors(Object inner) {
        String held;
        synchronized (OUTER) {
            synchronized (inner) {
                count += new Pair(inner, print("under three monitors")).second() > 0 ? 1 : 0;
                held = Thread.holdsLock(this) + " " + Thread.holdsLock(OUTER) + " " + Thread.holdsLock(inner);
            }
            print("under two");
            held += " " + Thread.holdsLock(inner) + " " + Thread.holdsLock(OUTER);
        }
        return held + " " + Thread.holdsLock(OUTER) + " " + count;
    }

    synchronized void forgetsThis() {
        print("in a synchronized method that has no more use for this");
    }

    static long lambdas() {
        long[] total = {0};
        Map<String, Integer> cache = new HashMap<>();
        new ArrayList<>(List.of("a", "b"))
                .forEach(key -> total[0] += cache.computeIfAbsent(key, k -> print("under JDK frames " + k)));
        total[0] +=
                IntStream.range(0, 2).mapToLong(i -> i + print("in a stream")).sum();
        Function<Object, Object> boxing = Steps::print;
        ToLongFunction<Object> widening = Steps::print;
        IntConsumer dropping = Steps::print;
        dropping.accept(5);
        return total[0]
                + (Integer) boxing.apply("under a boxing reference")
                + widening.applyAsLong("under a widening one");
    }

    long recurse(int depth) {
        return depth == 0 ? print("deep") : depth + recurse(depth - 1);
    }

    static int switches(int choice, String... rest) {
        return switch (choice) {
                    case 0, 1, 2 -> 0;
                    case 3 -> print("in a switch", () -> TimeUnit.MILLISECONDS.sleep(3));
                    default -> -1;
                }
                + switch (rest[0]) {
                    case "x", "y" -> print("in another", () -> Thread.sleep(2, 500));
                    default -> rest.length;
                };
    }

    public static void main(String[] args) {
        List<Object> results = new ArrayList<>();
        results.add(primitives(true, (byte) -3, 'é', (short) -300, -70000, Long.MIN_VALUE + 9, 0.1f, -1e-300));
        results.add(pendingNew(11));
        results.add(handlers("cause"));
        Stacks stacks = new Stacks();
        results.add(stacks.monitors(new Object()));
        stacks.forgetsThis();
        results.add(Thread.holdsLock(stacks));
        results.add(new Derived().scaled(6));
        results.add(new Derived().greet(0.5));
        results.add(lambdas());
        results.add(stacks.recurse(4000));
        results.add(switches(3, "y", "z"));
        System.out.println(
                results + " " + Arrays.toString(args) + " " + Arrays.toString(new Throwable().getStackTrace()));
    }
}
