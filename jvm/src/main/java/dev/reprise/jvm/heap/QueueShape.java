package dev.reprise.jvm.heap;

import static dev.reprise.jvm.vm.Internals.UNSAFE;

import dev.reprise.jvm.vm.Internals;
import java.lang.ref.Reference;
import java.lang.ref.ReferenceQueue;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A reference queue. The collector goes on adding to it during a capture, so each member is an addendum. */
final class QueueShape extends InstanceShape {
    private static final long HEAD = Internals.offset(ReferenceQueue.class, "head");
    private static final long LENGTH = Internals.offset(ReferenceQueue.class, "queueLength");
    private static final long QUEUE = Internals.offset(Reference.class, "queue");
    private static final long NEXT = Internals.offset(Reference.class, "next");
    private static final Object ENQUEUED =
            Objects.requireNonNull(Internals.getStatic(ReferenceQueue.class, "ENQUEUED"));

    QueueShape(Class<?> type) {
        super(
                type,
                field -> field.getDeclaringClass() != ReferenceQueue.class
                        || !(field.getName().equals("head") || field.getName().equals("queueLength")));
    }

    /** Puts a restored reference on the queue that it was registered with, if any. */
    static void enqueue(Object reference) {
        Object queue = UNSAFE.getReference(reference, QUEUE);
        if (queue.getClass() != ENQUEUED.getClass()) {
            push(queue, reference);
        }
    }

    @Override
    public void writeBody(Object queue, HeapWriter writer) {
        super.writeBody(queue, writer);
        @Nullable Object[] newestWritten = {null};
        writer.eachRound(() -> {
            for (Object member : membersAfter(newestWritten[0], queue)) {
                writer.beginAddendum(queue);
                writer.write(member);
                newestWritten[0] = member;
            }
            return true;
        });
    }

    @Override
    public void readAddendum(Object queue, HeapReader reader) {
        Object member = Objects.requireNonNull(reader.read());
        reader.afterFilling(() -> push(queue, member));
    }

    @Override
    public @Nullable String edge(Object queue, Object target) {
        return membersAfter(null, queue).stream().anyMatch(member -> member == target)
                ? "an enqueued reference"
                : super.edge(queue, target);
    }

    /** Oldest first. The last of the list points to itself. */
    private static Deque<Object> membersAfter(@Nullable Object known, Object queue) {
        Deque<Object> members = new ArrayDeque<>();
        Object member = UNSAFE.getReferenceVolatile(queue, HEAD);
        while (member != null && member != known && member != members.peekFirst()) {
            members.addFirst(member);
            member = UNSAFE.getReferenceVolatile(member, NEXT);
        }
        return members;
    }

    /** Without the queue's lock, which a restored thread may own. */
    private static void push(Object queue, Object reference) {
        if (UNSAFE.getReference(reference, NEXT) == null) {
            UNSAFE.putReference(
                    reference, NEXT, Objects.requireNonNullElse(UNSAFE.getReference(queue, HEAD), reference));
            UNSAFE.putReference(reference, QUEUE, ENQUEUED);
            UNSAFE.putReference(queue, HEAD, reference);
            UNSAFE.getAndAddLong(queue, LENGTH, 1);
        }
    }
}
