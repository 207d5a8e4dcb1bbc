package dev.reprise.programs;

import java.io.BufferedWriter;
import java.io.OutputStreamWriter;
import java.io.PrintWriter;
import java.io.Serializable;
import java.math.BigDecimal;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.FloatBuffer;
import java.nio.IntBuffer;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.text.DecimalFormat;
import java.time.DayOfWeek;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Function;
import java.util.function.IntUnaryOperator;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import java.util.zip.ZipFile;

/** Builds many kinds of object, prints two lines, and then prints what it can tell about the objects. */
@SuppressWarnings({
    "ReferenceEquality",
    "BoxedPrimitiveEquality",
    "UnnecessaryLambda",
    "UnnecessaryStringBuilder",
    "IdentityHashMapUsage"
}) // Identity is under test.
public final class Graph {
    private static final Random RANDOM = new Random(5);

    static {
        System.out.println("initialised once " + RANDOM.nextInt());
    }

    enum Colour {
        RED,
        GREEN {
            @Override
            public String toString() {
                return "green";
            }
        }
    }

    record Key(Class<?> type, int rank) {}

    static final class Node {
        Node next;
        int value;
    }

    static Supplier<String> constant() {
        return () -> "constant";
    }

    static Runnable serialisable() {
        return (Runnable & Serializable) () -> {};
    }

    static IntUnaryOperator here() {
        return Math::abs;
    }

    static IntUnaryOperator there() {
        return Math::abs;
    }

    static Supplier<Object> identities() {
        List<Object> operators = List.of(
                here(),
                there(),
                Function.identity(),
                there().getClass(),
                serialisable(),
                Map.Entry.<String, String>comparingByKey());
        Object plain = new Object();
        int hash = System.identityHashCode(plain);
        String interned = "literal";
        String copy = new StringBuilder("lit").append("eral").toString();
        String wide = "π≈3";
        Integer small = 100;
        List<String> empty = Collections.emptyList();
        Supplier<String> lambda = constant();
        Map<Object, String> byIdentity = new IdentityHashMap<>(Map.of(plain, "plain", Colour.GREEN, "enum"));
        return () -> List.of(
                System.identityHashCode(plain) == hash,
                interned == "literal",
                copy == "literal",
                wide,
                small == Integer.valueOf(100),
                empty == Collections.<String>emptyList(),
                lambda == constant(),
                List.of(
                                there(),
                                here(),
                                Function.identity(),
                                there().getClass(),
                                serialisable(),
                                Map.Entry.<String, String>comparingByKey())
                        .stream()
                        .map(operators::indexOf)
                        .toList(),
                byIdentity.get(plain) + byIdentity.get(Colour.valueOf("GREEN")));
    }

    static Supplier<Object> tables() {
        // Reprise's own start hashes ZipFile's and Function's classes, so some of these keys must be rehashed.
        List<Class<?>> types = List.of(String.class, int.class, Node.class, ZipFile.class, Function.class, Set.class);
        Map<Class<?>, String> byClass = new HashMap<>();
        Map<Key, String> byKey = new ConcurrentHashMap<>();
        types.forEach(type -> byClass.put(type, type.getSimpleName()));
        types.forEach(type -> byKey.put(new Key(type, 1), type.getSimpleName()));
        Set<Class<?>> fixed = Set.copyOf(types);
        Set<DayOfWeek> days = new HashSet<>(List.of(DayOfWeek.values()));
        Set<String> salted = Set.of("a", "b", "c", "d", "e", "f", "g", "h", "i", "j", "k");
        String orders = days + " " + salted;
        Map<Colour, Integer> byColour = new EnumMap<>(Map.of(Colour.GREEN, 2));
        return () -> List.of(
                types.stream()
                        .map(type -> byClass.get(type) + byKey.get(new Key(type, 1)) + fixed.contains(type))
                        .toList(),
                orders.equals(days + " " + salted),
                days.contains(DayOfWeek.MONDAY),
                byColour);
    }

    static Supplier<Object> lambdas() {
        Function<Integer, String> ofInteger = String::valueOf;
        Function<Long, String> ofLong = String::valueOf;
        Function<Object, String> ofObject = String::valueOf;
        Supplier<List<String>> constructor = ArrayList::new;
        Supplier<Integer> bound = "bound"::length;
        Set<String> sorted = new TreeSet<>(Comparator.comparing(String::length).thenComparing(Function.identity()));
        sorted.addAll(List.of("ccc", "a", "bb"));
        return () -> {
            sorted.add("ab");
            return List.of(
                    ofInteger.apply(1), ofLong.apply(2L), ofObject.apply('3'), constructor.get(), bound.get(), sorted);
        };
    }

    static Supplier<Object> buffers() {
        ByteBuffer direct = ByteBuffer.allocateDirect(1 << 20);
        ByteBuffer aligned = direct.alignedSlice(64).limit(64);
        FloatBuffer floats = aligned.duplicate().order(ByteOrder.LITTLE_ENDIAN).asFloatBuffer();
        IntBuffer onlyView =
                ByteBuffer.allocateDirect(40).slice(4, 32).asIntBuffer().put(7).asReadOnlyBuffer();
        ByteBuffer heap = ByteBuffer.allocate(64);
        IntBuffer heapView = heap.slice(8, 16).asIntBuffer().put(9);
        direct.putLong(1000, 42).position(17);
        return () -> {
            floats.put(1, 2.5f);
            heapView.put(3);
            return List.of(
                    direct,
                    direct.getLong(1000),
                    aligned.getInt(4),
                    aligned.alignmentOffset(0, 64),
                    onlyView.get(0),
                    onlyView.isReadOnly(),
                    Arrays.hashCode(heap.array()));
        };
    }

    static Supplier<Object> large() {
        double[] array = RANDOM.doubles(1_000_003).toArray();
        Node head = new Node();
        for (int i = 0; i < 500_000; i++) {
            Node node = new Node();
            node.next = head;
            node.value = RANDOM.nextInt();
            head = node;
        }
        Node first = head;
        return () -> {
            long sum = Arrays.hashCode(array);
            for (Node node = first; node != null; node = node.next) {
                sum = sum * 31 + node.value;
            }
            return sum;
        };
    }

    static Supplier<Object> jdkObjects() {
        Pattern pattern = Pattern.compile("[a-c]+\\d(x|y)?");
        DecimalFormat format = new DecimalFormat("#,##0.00");
        List<Object> values = List.of(
                new BigDecimal("1.25"), LocalDate.of(2020, 2, 29), Path.of("a", "b"), new StringBuilder("text"));
        ReentrantLock lock = new ReentrantLock();
        lock.lock();
        PrintWriter unflushed =
                new PrintWriter(new BufferedWriter(new OutputStreamWriter(System.out, StandardCharsets.UTF_8)));
        unflushed.println("held back");
        return () -> {
            unflushed.flush();
            return List.of(
                    pattern.matcher("abc1y").matches(), format.format(1234.5), values, lock.isHeldByCurrentThread());
        };
    }

    public static void main(String[] args) {
        System.setProperty("graph.mode", "set by the program");
        Locale.setDefault(Locale.GERMANY);
        Thread.currentThread().setName("renamed");
        List<Supplier<Object>> checks = List.of(identities(), tables(), lambdas(), buffers(), large(), jdkObjects());
        Steps.print("built");
        Steps.print("and again");
        for (Supplier<Object> check : checks) {
            System.out.println(check.get());
        }
        System.out.println(System.getProperty("graph.mode") + String.format(" %.1f ", 1.5)
                + Thread.currentThread().getName() + " " + RANDOM.nextLong());
    }
}
