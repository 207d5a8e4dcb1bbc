package dev.reprise.jvm;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/**
 * Names the JDK classes whose profiles matter to a program's speed. The JIT keeps one profile for each method,
 * whoever calls it, so Reprise's own maps and streams would keep the program's from being inlined. Retransforming a
 * class unchanged gives it empty profiles, and leaves its bytecode indexes as they are.
 *
 * <p>A frame that is running then is never compiled again. So a class belongs here only if its loops end with the
 * collection that they walk: ranges, iterators and generators, in which a program may stay for days, do not.
 *
 * <p>Nor do {@code Collectors} and {@code Comparator}. Their lambdas would be linked again, to new classes, and the
 * fresh profiles would have both those and the old. Reprise does without their lambdas instead.
 */
final class Profiles {
    private static final String PACKAGE = "java.";

    private static final Set<String> WITH_NESTED = Set.of(
            "lang.Integer",
            "lang.Long",
            "util.AbstractCollection",
            "util.AbstractList",
            "util.ArrayList",
            "util.Arrays",
            "util.ComparableTimSort",
            "util.HashMap",
            "util.HashSet",
            "util.ImmutableCollections",
            "util.LinkedHashMap",
            "util.Objects",
            "util.Optional",
            "util.TimSort",
            "util.TreeMap",
            "util.concurrent.ConcurrentHashMap",
            "util.stream.AbstractPipeline",
            "util.stream.ForEachOps",
            "util.stream.MatchOps",
            "util.stream.ReduceOps",
            "util.stream.Sink");

    /** The stages of streams. The outer classes have the loop of a stream that may be endless. */
    private static final Set<String> ONLY_NESTED = Set.of(
            "util.stream.DoublePipeline",
            "util.stream.IntPipeline",
            "util.stream.LongPipeline",
            "util.stream.ReferencePipeline");

    private Profiles() {}

    static List<Class<?>> sharedAmong(Class<?>[] loaded) {
        List<Class<?>> shared = new ArrayList<>();
        for (Class<?> type : loaded) {
            String name = type.getName();
            if (name.startsWith(PACKAGE) && !type.isHidden()) {
                int nested = name.indexOf('$');
                String outer = name.substring(PACKAGE.length(), nested < 0 ? name.length() : nested);
                if (WITH_NESTED.contains(outer) || (nested >= 0 && ONLY_NESTED.contains(outer))) {
                    shared.add(type);
                }
            }
        }
        return shared;
    }
}
