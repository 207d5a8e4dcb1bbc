package dev.reprise.files.open;

import dev.reprise.files.os.Cleaners;
import dev.reprise.jvm.heap.HeapReader;
import dev.reprise.jvm.heap.HeapWriter;
import dev.reprise.jvm.heap.InstanceShape;
import dev.reprise.jvm.vm.Internals;
import java.io.FileDescriptor;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.channels.FileLock;
import java.util.Collection;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import jdk.internal.access.SharedSecrets;
import org.jspecify.annotations.Nullable;

/** A file channel, followed by the locks that it holds. */
public final class ChannelShape extends InstanceShape {
    /** A new channel has these as a restored one needs them. */
    private static final Set<String> MADE_AFRESH =
            Set.of("nd", "threads", "closer", "fileLockTable", "interruptor", "interrupted", "interruptedTarget");

    private final Reopening reopening;

    public ChannelShape(Class<?> type, Reopening reopening) {
        super(type, field -> !MADE_AFRESH.contains(field.getName()));
        this.reopening = reopening;
    }

    @Override
    public Object readHead(HeapReader reader) {
        return new FileInputStream(new FileDescriptor()).getChannel();
    }

    @Override
    public void writeBody(Object channel, HeapWriter writer) {
        super.writeBody(channel, writer);
        Collection<?> locks = locksOf(channel);
        writer.out().writeCount(locks.size());
        locks.forEach(writer::write);
    }

    @Override
    public void readBody(Object channel, HeapReader reader) {
        super.readBody(channel, reader);
        FileDescriptor descriptor = (FileDescriptor) Objects.requireNonNull(fields.get(channel, "fd"));
        if (fields.get(channel, "parent") == null) {
            Cleaners.register(channel, new Closer(descriptor), channel, "closer");
        }
        for (int left = reader.in().readCount(); left > 0; left--) {
            reopening.addLast(new Relock((FileLock) Objects.requireNonNull(reader.read()), descriptor, reopening));
        }
    }

    @Override
    public @Nullable String edge(Object channel, Object target) {
        return locksOf(channel).contains(target) ? "FileChannel.lock()" : super.edge(channel, target);
    }

    private static Collection<?> locksOf(Object channel) {
        Object table = Internals.get(channel, channel.getClass(), "fileLockTable");
        return table == null
                ? List.of()
                : (Collection<?>) Objects.requireNonNull(Internals.get(table, table.getClass(), "locks"));
    }

    private record Closer(FileDescriptor descriptor) implements Runnable {
        @Override
        public void run() {
            try {
                SharedSecrets.getJavaIOFileDescriptorAccess().close(descriptor);
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        }
    }
}
