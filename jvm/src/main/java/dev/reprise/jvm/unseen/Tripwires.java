package dev.reprise.jvm.unseen;

import dev.reprise.hooks.Tripwire;
import dev.reprise.jvm.heap.Handler;
import dev.reprise.jvm.program.JdkPatch;
import dev.reprise.jvm.program.Origin;
import dev.reprise.jvm.program.Program;
import java.io.File;
import java.lang.StackWalker.StackFrame;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.atomic.AtomicReferenceArray;
import java.util.function.ObjIntConsumer;
import org.jspecify.annotations.Nullable;

/** Notes when the program calls one of the {@link Wire}s. */
final class Tripwires implements Handler, ObjIntConsumer<@Nullable Object[]> {
    private static final int MOST_FILES = 1000;
    private static final int READ_ONLY_MODE = 1;

    /** A wire's method, and the program's frame that led to it. */
    private record Trip(StackFrame wire, StackFrame caller) {}

    private final Program program;
    private final AtomicReferenceArray<@Nullable String> tripped = new AtomicReferenceArray<>(Wire.ALL.size());
    private final Map<File, String> written = new LinkedHashMap<>();

    Tripwires(Program program) {
        this.program = program;
    }

    @Override
    public String name() {
        return "tripwires";
    }

    @Override
    public List<JdkPatch> patches() {
        return List.of(new WirePatch());
    }

    @Override
    public void starting() {
        Tripwire.listen(this);
    }

    @Override
    public void accept(@Nullable Object[] arguments, int wire) {
        Wire.Kind kind = Wire.ALL.get(wire).kind();
        if (tripped.get(wire) != null || (kind == Wire.Kind.OPENS_FILE && !isForWriting(arguments))) {
            return;
        }
        // The JDK calls its own setters as it starts up, which a restored JVM will do again.
        Trip trip = findTrip(kind == Wire.Kind.JDK_SETTING);
        if (trip == null) {
            return;
        }
        String where = " at " + trip.caller().toStackTraceElement();
        String call = trip.wire().getDeclaringClass().getSimpleName() + "."
                + trip.wire().getMethodName();
        switch (kind) {
            case OPENS_FILE -> noteFile(new File(String.valueOf(arguments[0])), where, wire);
            case DELETES_ON_EXIT ->
                tripped.set(
                        wire,
                        "The program called File.deleteOnExit" + where
                                + ", which a restored JVM would forget. Delete the file in the program instead.");
            case NATIVE_MEMORY ->
                tripped.set(
                        wire,
                        "The program called " + call + where
                                + ", and Reprise cannot see native memory. Use arrays or ByteBuffer.allocateDirect instead.");
            case JDK_SETTING ->
                tripped.set(
                        wire,
                        "The program called " + call + where + ", a setting of the whole JVM that Reprise "
                                + "cannot save. Leave it out, or set it on the command line.");
        }
    }

    @Override
    public synchronized List<String> obstacles() {
        List<String> obstacles = new ArrayList<>();
        for (int wire = 0; wire < tripped.length(); wire++) {
            String obstacle = tripped.get(wire);
            if (obstacle != null) {
                obstacles.add(obstacle);
            }
        }
        // A file that is gone, or a device, has nothing to put back.
        written.entrySet().stream()
                .filter(file -> file.getKey().isFile())
                .findFirst()
                .ifPresent(file -> obstacles.add(file.getValue()));
        return obstacles;
    }

    private synchronized void noteFile(File file, String where, int wire) {
        String obstacle =
                "The program opened " + file + " for writing" + where + ", and Reprise cannot put a file back "
                        + "as it was at a checkpoint. Write to standard output, or write files at the end of the run.";
        if (file.getPath().startsWith("/dev/std")) {
            return;
        }
        written.putIfAbsent(file, obstacle);
        if (written.size() > MOST_FILES) {
            written.keySet().removeIf(old -> !old.equals(file) && !old.isFile());
            if (written.size() > MOST_FILES / 2) {
                tripped.set(wire, obstacle);
            }
        }
    }

    /** The file comes first. Overloads that begin otherwise are called by those that do. */
    private static boolean isForWriting(@Nullable Object[] arguments) {
        if (!(arguments[0] instanceof String) && !(arguments[0] instanceof Path)) {
            return false;
        } else if (arguments[1] instanceof Set<?> options) {
            return options.contains(StandardOpenOption.WRITE) || options.contains(StandardOpenOption.APPEND);
        }
        return !(arguments[1] instanceof Integer mode) || (mode & READ_ONLY_MODE) == 0;
    }

    private @Nullable Trip findTrip(boolean onlyDirectCalls) {
        return StackWalker.getInstance(StackWalker.Option.RETAIN_CLASS_REFERENCE)
                .walk(stack -> {
                    Iterator<StackFrame> frames = stack.dropWhile(frame -> !Program.isJdk(frame.getDeclaringClass()))
                            .iterator();
                    StackFrame wire = frames.next();
                    while (frames.hasNext()) {
                        StackFrame caller = frames.next();
                        Origin origin = program.origin(caller.getDeclaringClass());
                        if (origin == Origin.PROGRAM || origin == Origin.FOREIGN) {
                            return new Trip(wire, caller);
                        } else if (origin != Origin.JDK || onlyDirectCalls) {
                            break;
                        }
                    }
                    return null;
                });
    }
}
