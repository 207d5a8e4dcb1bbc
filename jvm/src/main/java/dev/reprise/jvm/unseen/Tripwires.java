package dev.reprise.jvm.unseen;

import dev.reprise.hooks.Tripwire;
import dev.reprise.jvm.heap.Handler;
import dev.reprise.jvm.heap.HeapWriter;
import dev.reprise.jvm.heap.Remedies;
import dev.reprise.jvm.program.JdkPatch;
import dev.reprise.jvm.program.Origin;
import dev.reprise.jvm.program.Program;
import java.lang.StackWalker.StackFrame;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.concurrent.atomic.AtomicReferenceArray;
import java.util.function.ObjIntConsumer;
import org.jspecify.annotations.Nullable;

/** Notes when the program calls one of the {@link Wire}s. */
final class Tripwires implements Handler, ObjIntConsumer<@Nullable Object[]> {
    /** Each costs a walk of the stack, so a program that makes more is refused for good, and runs at full speed. */
    private static final int MOST_UNSAFE_CALLS = 100_000;

    private static final String UNSEEN = ", and Reprise cannot see native memory: ";
    private static final String ARRAYS_INSTEAD = "use arrays or ByteBuffer.allocateDirect instead.";

    /** A wire's method, and the program's frame that led to it. */
    private record Trip(StackFrame wire, StackFrame caller) {}

    private final Program program;
    private final AtomicReferenceArray<@Nullable String> tripped = new AtomicReferenceArray<>(Wire.ALL.size());
    private int unsafeCalls;
    private int unsafeBlocks;
    private String lastAllocation = "";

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
        if (tripped.get(wire) != null) {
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
            case UNSAFE_MEMORY ->
                count(trip.wire().getMethodName(), arguments, "The program called " + call + where, wire);
            case FOREIGN_MEMORY -> tripped.set(wire, "The program called " + call + where + UNSEEN + ARRAYS_INSTEAD);
            case JDK_SETTING ->
                tripped.set(
                        wire,
                        "The program called " + call + where + ", a setting of the whole JVM that Reprise "
                                + "cannot save. Leave it out, or set it on the command line.");
        }
    }

    @Override
    public List<String> obstacles() {
        List<String> obstacles = new ArrayList<>();
        for (int wire = 0; wire < tripped.length(); wire++) {
            String obstacle = tripped.get(wire);
            if (obstacle != null) {
                obstacles.add(obstacle);
            }
        }
        return obstacles;
    }

    @Override
    public synchronized void write(HeapWriter heap) {
        if (unsafeBlocks > 0 && unsafeCalls < MOST_UNSAFE_CALLS) {
            heap.refuseNative(lastAllocation + UNSEEN + Remedies.FOR_NATIVE_MEMORY, NativeAddresses.now());
        }
    }

    /** The arguments are an address, a size, or both. A zero stands for no block. */
    private synchronized void count(String method, @Nullable Object[] arguments, String called, int wire) {
        Long none = 0L;
        if (!method.equals("allocateMemory") && !none.equals(arguments[0])) {
            unsafeBlocks = Math.max(0, unsafeBlocks - 1);
        }
        if (!method.equals("freeMemory") && !none.equals(arguments[arguments.length - 1])) {
            unsafeBlocks++;
            lastAllocation = called;
        }
        if (++unsafeCalls == MOST_UNSAFE_CALLS) {
            tripped.set(wire, lastAllocation + UNSEEN + ARRAYS_INSTEAD);
        }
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
