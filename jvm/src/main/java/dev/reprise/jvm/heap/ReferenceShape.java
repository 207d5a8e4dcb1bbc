package dev.reprise.jvm.heap;

import static dev.reprise.jvm.vm.Internals.UNSAFE;

import dev.reprise.jvm.vm.Internals;
import java.lang.ref.Reference;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A weak, soft or phantom reference. A referent that nothing else keeps alive is left out, as if it was collected. */
public final class ReferenceShape extends InstanceShape {
    private static final long REFERENT = Internals.offset(Reference.class, "referent");

    /** In a restored JVM, no class holds on to a literal until its code has used it again. */
    private static final List<String> LITERALS = new ArrayList<>();

    ReferenceShape(Class<?> type) {
        super(
                type,
                field -> field.getDeclaringClass() != Reference.class
                        || field.getName().equals("queue"));
    }

    /** Also that of a phantom reference, and without running an override of {@code get}. */
    public static @Nullable Object referent(Object reference) {
        return UNSAFE.getReference(reference, REFERENT);
    }

    public static void setReferent(Object reference, @Nullable Object referent) {
        UNSAFE.putReference(reference, REFERENT, referent);
    }

    @Override
    public void writeBody(Object reference, HeapWriter writer) {
        Object referent = referent(reference);
        super.writeBody(reference, writer);
        boolean inDoubt = referent != null && !writer.isAlive(referent);
        writer.out().writeBoolean(inDoubt);
        if (referent != null && inDoubt) {
            writer.whenReached(referent, reference, () -> writer.write(referent));
        } else {
            writer.write(referent);
        }
    }

    @Override
    public void readBody(Object reference, HeapReader reader) {
        super.readBody(reference, reader);
        if (reader.in().readBoolean()) {
            reader.afterFilling(() -> {
                if (referent(reference) == null) {
                    QueueShape.enqueue(reference);
                }
            });
        } else {
            readAddendum(reference, reader);
        }
    }

    @Override
    public void readAddendum(Object reference, HeapReader reader) {
        Object referent = reader.read();
        setReferent(reference, referent);
        if (referent instanceof String string && InternedStrings.isInterned(string)) {
            LITERALS.add(string);
        }
    }
}
