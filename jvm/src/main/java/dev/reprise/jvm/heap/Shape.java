package dev.reprise.jvm.heap;

import org.jspecify.annotations.Nullable;

/**
 * How the objects of one class are saved. An object's head is what it takes to make it, and is written where it is
 * first referred to. Its body comes later, so that no depth of graph needs recursion.
 */
public interface Shape {
    /** Why this object cannot be saved, as words that follow "is"; null if it can. */
    default @Nullable String obstacle(Object object) {
        return null;
    }

    /** Whether the JVM keeps this object alive, so that a weak reference to it must stay. */
    default boolean isPermanent(Object object) {
        return false;
    }

    /** Names the layout of the body, so that a restore notices if the class has another. */
    default String layout() {
        return "";
    }

    default void writeHead(Object object, HeapWriter writer) {}

    Object readHead(HeapReader reader);

    default void writeBody(Object object, HeapWriter writer) {}

    default void readBody(Object object, HeapReader reader) {}

    /** Reads what followed a {@link HeapWriter#beginAddendum}. Every object met before has its body. */
    default void readAddendum(Object object, HeapReader reader) {}

    /** The field or element by which {@code object} refers to {@code target}, if there is one. */
    default @Nullable String edge(Object object, Object target) {
        return null;
    }
}
