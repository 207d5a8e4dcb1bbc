package dev.reprise.files.open;

import static dev.reprise.jvm.vm.Internals.ARRAY_BASE;
import static dev.reprise.jvm.vm.Internals.UNSAFE;

import dev.reprise.files.os.Dir;
import dev.reprise.files.os.Fd;
import dev.reprise.files.os.Libc;
import dev.reprise.files.undo.Rollback;
import dev.reprise.files.watch.Listings;
import dev.reprise.jvm.heap.HeapReader;
import dev.reprise.jvm.heap.HeapWriter;
import dev.reprise.jvm.heap.InstanceShape;
import dev.reprise.jvm.stream.Output;
import dev.reprise.jvm.vm.Internals;
import java.io.IOException;
import java.nio.file.Path;
import java.nio.file.SecureDirectoryStream;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** A directory stream. A secure one is a descriptor and a plain stream, which has the names. */
public final class ListingShape extends InstanceShape {
    private final boolean isSecure;
    private final long handle;
    private final Listings listings;
    private final Reopening reopening;

    public ListingShape(Class<?> type, Listings listings, Reopening reopening) {
        super(type, field -> !field.getName().equals("dp") && !field.getName().equals("dfd"));
        isSecure = SecureDirectoryStream.class.isAssignableFrom(type);
        handle = Internals.offset(type, isSecure ? "dfd" : "dp");
        this.listings = listings;
        this.reopening = reopening;
    }

    @Override
    public void writeBody(Object stream, HeapWriter writer) {
        super.writeBody(stream, writer);
        Object plain = isSecure ? Objects.requireNonNull(fields.get(stream, "ds")) : stream;
        boolean isOpen = !UNSAFE.getBoolean(plain, Internals.offset(plain.getClass(), "isClosed"));
        Output out = writer.out();
        out.writeBoolean(isOpen);
        if (!isOpen) {
            return;
        }
        try {
            Dir dir = new Dir(UNSAFE.getLong(plain, Internals.offset(plain.getClass(), "dp")));
            out.writeText(dir.fd().target().toString());
            if (!listings.isAhead(plain)) {
                dir.drainTo(listings.namesOf(plain));
            }
        } catch (IOException e) {
            throw Capture.failure(e);
        }
        Collection<byte[]> names = isSecure ? List.of() : listings.namesOf(stream);
        out.writeCount(names.size());
        for (byte[] name : names) {
            out.writeCount(name.length);
            out.writeRaw(name, ARRAY_BASE, name.length);
        }
    }

    @Override
    public void readBody(Object stream, HeapReader reader) {
        super.readBody(stream, reader);
        if (!reader.in().readBoolean()) {
            return;
        }
        Path path = Path.of(reader.in().readText());
        List<byte[]> names = new ArrayList<>();
        for (int left = reader.in().readCount(); left > 0; left--) {
            byte[] name = new byte[reader.in().readCount()];
            reader.in().readRaw(name, ARRAY_BASE, name.length);
            names.add(name);
        }
        reopening.add(new Reopening.Step() {
            @Override
            public void check(Rollback rollback, Map<Path, String> obstacles) {
                Reopening.checkAccess(path, true, false, rollback, obstacles);
            }

            @Override
            public void run() throws IOException {
                if (isSecure) {
                    UNSAFE.putInt(stream, handle, Fd.open(path, Libc.O_RDONLY).number());
                } else {
                    UNSAFE.putLong(stream, handle, Dir.open(path).address());
                    listings.namesOf(stream).addAll(names);
                }
            }
        });
    }
}
