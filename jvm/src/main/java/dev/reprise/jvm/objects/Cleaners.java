package dev.reprise.jvm.objects;

import static dev.reprise.jvm.vm.Internals.UNSAFE;

import dev.reprise.jvm.heap.Handler;
import dev.reprise.jvm.heap.HeapReader;
import dev.reprise.jvm.heap.HeapWriter;
import dev.reprise.jvm.heap.ReferenceShape;
import dev.reprise.jvm.heap.Shape;
import dev.reprise.jvm.vm.Internals;
import java.lang.ref.Cleaner;
import java.lang.ref.Cleaner.Cleanable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Saves the program's cleaners. Their threads cannot be stopped, so what is registered is registered afresh. */
public final class Cleaners implements Handler {
    private static final String REGISTRATION = "jdk.internal.ref.CleanerImpl$PhantomCleanableRef";

    /** Stands for each referent until the program runs. If the real one is gone, the action then becomes due. */
    private Object standIn = new Object();

    /** Has every restored registration, whichever cleaner had it before. */
    private @Nullable Cleaner restored;

    @Override
    public String name() {
        return "cleaners";
    }

    @Override
    public @Nullable Shape shapeOf(Class<?> type) {
        if (type == Cleaner.class) {
            return new CleanerShape();
        }
        return type.getName().equals(REGISTRATION) ? new RegistrationShape() : null;
    }

    @Override
    public void write(HeapWriter heap) {
        heap.writeRoot(restored, "a Cleaner");
    }

    @Override
    public void read(HeapReader heap) {
        Object unused = heap.read();
    }

    @Override
    public void resuming() {
        standIn = new Object();
    }

    private Cleaner cleaner() {
        if (restored == null) {
            restored = Cleaner.create();
        }
        return restored;
    }

    private static List<Object> registrations(Object cleaner) {
        Object owner = Objects.requireNonNull(Internals.get(cleaner, Cleaner.class, "impl"));
        Class<?> link = Internals.jdkClass("jdk.internal.ref.PhantomCleanable");
        boolean isRing = isRing();
        Object list = field(owner, isRing ? "phantomCleanableList" : "activeList");
        List<Object> found = new ArrayList<>();
        synchronized (list) {
            if (isRing) {
                for (Object at = list; (at = Objects.requireNonNull(Internals.get(at, link, "next"))) != list; ) {
                    found.add(at);
                }
            } else {
                for (Object at = field(list, "head"); at != null; at = Internals.get(at, at.getClass(), "next")) {
                    found.addAll(Arrays.asList((Object[]) field(at, "arr")));
                }
            }
        }
        found.removeIf(entry -> entry == null || !entry.getClass().getName().equals(REGISTRATION));
        return found;
    }

    private static boolean isPending(Object registration) {
        Class<?> link = registration.getClass().getSuperclass();
        return isRing()
                ? Internals.get(registration, link, "next") != registration
                : Internals.get(registration, link, "node") != null;
    }

    /** Later JDKs keep the registrations in a list of arrays. */
    private static boolean isRing() {
        return Class.forName(Object.class.getModule(), "jdk.internal.ref.CleanerImpl$CleanableList") == null;
    }

    private static Object field(Object object, String name) {
        return Objects.requireNonNull(Internals.get(object, object.getClass(), name));
    }

    private static final class CleanerShape implements Shape {
        @Override
        public Object readHead(HeapReader reader) {
            return Cleaner.create();
        }

        @Override
        public void writeBody(Object cleaner, HeapWriter writer) {
            writer.write(registrations(cleaner).toArray());
        }

        @Override
        public void readBody(Object cleaner, HeapReader reader) {
            Object unused = reader.read();
        }

        @Override
        public @Nullable String edge(Object cleaner, Object target) {
            return target instanceof Object[] all
                            && all.length > 0
                            && registrations(cleaner).contains(all[0])
                    ? "its registrations"
                    : null;
        }
    }

    private final class RegistrationShape implements Shape {
        @Override
        public Object readHead(HeapReader reader) {
            return cleaner().register(standIn, () -> {});
        }

        @Override
        public void writeBody(Object registration, HeapWriter writer) {
            Object referent = ReferenceShape.referent(registration);
            boolean isPending = isPending(registration);
            writer.write(isPending ? field(registration, "action") : null);
            if (isPending && referent != null) {
                writer.whenReached(referent, registration, () -> writer.write(referent));
            }
        }

        @Override
        public void readBody(Object registration, HeapReader reader) {
            Object action = reader.read();
            if (action == null) {
                ((Cleanable) registration).clean();
            } else {
                UNSAFE.putReference(registration, Internals.offset(registration.getClass(), "action"), action);
            }
        }

        @Override
        public void readAddendum(Object registration, HeapReader reader) {
            ReferenceShape.setReferent(registration, reader.read());
        }

        @Override
        public @Nullable String edge(Object registration, Object target) {
            return field(registration, "action") == target ? "a cleaning action" : null;
        }
    }
}
