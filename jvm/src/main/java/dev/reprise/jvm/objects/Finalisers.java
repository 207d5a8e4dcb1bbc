package dev.reprise.jvm.objects;

import dev.reprise.jvm.heap.Handler;
import dev.reprise.jvm.heap.HeapReader;
import dev.reprise.jvm.heap.HeapWriter;
import dev.reprise.jvm.heap.ReferenceShape;
import dev.reprise.jvm.program.Origin;
import dev.reprise.jvm.program.Program;
import dev.reprise.jvm.vm.Internals;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodType;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;

/** Saves the program's objects whose {@code finalize} has yet to run, garbage too, as it may free device memory. */
public final class Finalisers implements Handler {
    private static final Class<?> FINALIZER = Internals.jdkClass("java.lang.ref.Finalizer");

    private final Program program;
    private Object[] restored = {};

    public Finalisers(Program program) {
        this.program = program;
    }

    @Override
    public String name() {
        return "finalisers";
    }

    @Override
    public void write(HeapWriter heap) {
        List<Object> due = new ArrayList<>();
        synchronized (Objects.requireNonNull(Internals.getStatic(FINALIZER, "lock"))) {
            for (Object at = Internals.getStatic(FINALIZER, "unfinalized");
                    at != null;
                    at = Internals.get(at, FINALIZER, "next")) {
                Object object = ReferenceShape.referent(at);
                if (object != null && program.origin(object.getClass()) == Origin.PROGRAM) {
                    due.add(object);
                }
            }
        }
        heap.writeRoot(due.toArray(), "the objects that have yet to be finalised");
    }

    @Override
    public void read(HeapReader heap) {
        restored = (Object[]) Objects.requireNonNull(heap.read());
    }

    @Override
    public void resuming() {
        try {
            if (restored.length > 0) {
                MethodHandle register = Internals.lookup()
                        .findStatic(FINALIZER, "register", MethodType.methodType(void.class, Object.class));
                for (int i = restored.length - 1; i >= 0; i--) {
                    register.invokeExact(restored[i]);
                }
            }
        } catch (Throwable e) {
            throw Internals.unsupported(e);
        }
        restored = new Object[0];
    }
}
