package dev.reprise.jvm.heap;

import dev.reprise.jvm.program.JdkPatch;
import dev.reprise.jvm.stream.Input;
import dev.reprise.jvm.stream.Output;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Saves one kind of state that is more than plain objects, such as threads, open files or loggers. */
public interface Handler {
    /** Names its part of a snapshot. */
    String name();

    /** How it needs the JDK's classes rewritten, from the start of every run. */
    default List<JdkPatch> patches() {
        return List.of();
    }

    /** The agent has been set up, and JNA has started. A restore, if any, and the program come next. */
    default void starting() {}

    /** Why a checkpoint must be refused. It is asked both while the program runs and when it has stopped. */
    default List<String> obstacles() {
        return List.of();
    }

    /** How to save this class's objects, if they are this handler's. That comes before the allow-list. */
    default @Nullable Shape shapeOf(Class<?> type) {
        return null;
    }

    /** Objects of its own that the program may come to hold. They are saved by these names, and bound afresh. */
    default Map<String, Supplier<Object>> singles() {
        return Map.of();
    }

    /** Recipes for objects that the JDK can make again. They come before any shape. */
    default List<Recipe.Book> books() {
        return List.of();
    }

    /** Writes what a restore needs before it initialises any class. */
    default void writeFirst(Output out) {}

    default void readFirst(Input in) {}

    /** Writes the state that no root of the program reaches. The program is stopped. */
    default void write(HeapWriter heap) {}

    /** Reads that. Objects are still empty: what needs them goes to {@link HeapReader#afterFilling}. */
    default void read(HeapReader heap) {}

    /**
     * The checkpoint that last called {@link #write} is over. The program may be running again.
     *
     * @param snapshot null if nothing was committed
     */
    default void checkpointEnded(@Nullable Path snapshot) {}

    /** The restore can no longer fail for damage, and the program is about to run. What cannot be undone goes here. */
    default void resuming() {}
}
