package dev.reprise.jvm.heap;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.function.Function;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/** Finds how the program reaches an object. This runs only for a refusal, so the walk itself keeps no parents. */
final class Paths {
    private static final int STEPS_SHOWN_AT_EACH_END = 5;

    private final ObjectIds ids;
    private final IntFunction<@Nullable Shape> shapes;
    private final Function<Object, @Nullable String> roots;

    Paths(ObjectIds ids, IntFunction<@Nullable Shape> shapes, Function<Object, @Nullable String> roots) {
        this.ids = ids;
        this.shapes = shapes;
        this.roots = roots;
    }

    static String shortName(Class<?> type) {
        String name = LambdaClasses.isLambda(type) ? LambdaClasses.hostName(type) + "'s lambda" : type.getName();
        return name.substring(name.lastIndexOf('.') + 1);
    }

    /** Objects are numbered as they are met, so whatever led to one has a lower id. */
    String to(int id, int rootCount) {
        Deque<String> steps = new ArrayDeque<>();
        int at = id;
        for (int from = id - 1; from >= 0 && at >= rootCount; from--) {
            Shape shape = shapes.apply(from);
            String edge = shape == null ? null : shape.edge(ids.get(from), ids.get(at));
            if (edge != null) {
                steps.addFirst(edge);
                at = from;
            }
        }
        steps.addFirst(String.valueOf(roots.apply(ids.get(at))));
        List<String> shown = new ArrayList<>(steps);
        if (shown.size() > 2 * STEPS_SHOWN_AT_EACH_END + 1) {
            List<String> middle = shown.subList(STEPS_SHOWN_AT_EACH_END, shown.size() - STEPS_SHOWN_AT_EACH_END);
            String gap = "(" + middle.size() + " more)";
            middle.clear();
            middle.add(gap);
        }
        return String.join(" -> ", shown).replace(" -> [", "[");
    }
}
