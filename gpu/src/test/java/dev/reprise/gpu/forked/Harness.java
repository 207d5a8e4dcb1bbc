package dev.reprise.gpu.forked;

import dev.reprise.gpu.DirectoryStore;
import dev.reprise.gpu.Gpu;
import dev.reprise.seam.RepriseException;
import java.lang.instrument.Instrumentation;
import java.lang.reflect.Field;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import jcuda.NativePointerObject;
import jcuda.driver.JCudaDriver;

/**
 * Runs a {@link Scenario} in a JVM of its own, on the emulator or a GPU, and stands in for the rest of Reprise.
 * Arguments: {@code run}, {@code checkpoint} or {@code restore}; the scenario's class; a directory.
 */
public final class Harness {
    static final Gpu GPU = new Gpu();

    private Harness() {}

    public static void premain(String options, Instrumentation instrumentation) {
        GPU.install(instrumentation);
    }

    public static void main(String[] args) throws Exception {
        Scenario scenario = Class.forName(args[1])
                .asSubclass(Scenario.class)
                .getConstructor()
                .newInstance();
        DirectoryStore store = new DirectoryStore(Path.of(args[2]));
        JCudaDriver.setExceptionsEnabled(true);
        if (args[0].equals("restore")) {
            try {
                CompletableFuture.runAsync(() -> GPU.restore(store)).join();
            } catch (CompletionException e) {
                System.out.println(((RepriseException) e.getCause()).getMessage());
                return;
            }
            GPU.threadResumed();
            copyHandles(scenario, store, false);
        } else {
            scenario.before();
        }
        // A restored run saves itself again, so that a snapshot of it can be restored in turn.
        if (!args[0].equals("run")) {
            GPU.obstacles().forEach(System.out::println);
            CompletableFuture.runAsync(() -> {
                        store.write(GPU.captureMemory());
                        store.write(GPU.captureRest());
                    })
                    .join();
            copyHandles(scenario, store, true);
        }
        scenario.after();
    }

    /** Saves or restores the native values of the scenario's fields, as a copy of the heap would. */
    private static void copyHandles(Scenario scenario, DirectoryStore store, boolean save) throws Exception {
        Field value = NativePointerObject.class.getDeclaredField("nativePointer");
        value.setAccessible(true);
        Path file = store.directory().resolve("handles");
        List<String> values = save ? new ArrayList<>() : Files.readAllLines(file);
        Iterator<String> saved = values.iterator();
        for (Field field : scenario.getClass().getDeclaredFields()) {
            if (field.get(scenario) instanceof NativePointerObject handle) {
                if (save) {
                    values.add(Long.toString(value.getLong(handle)));
                } else {
                    value.setLong(handle, Long.parseLong(saved.next()));
                }
            }
        }
        Files.write(file, values);
    }
}
