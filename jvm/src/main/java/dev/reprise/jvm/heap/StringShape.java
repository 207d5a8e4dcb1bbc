package dev.reprise.jvm.heap;

import static dev.reprise.jvm.vm.Internals.ARRAY_BASE;
import static dev.reprise.jvm.vm.Internals.UNSAFE;

import dev.reprise.jvm.vm.Internals;

/** A string, as Latin-1 or UTF-16 bytes. One that was interned is interned again. */
final class StringShape implements Shape {
    private static final long VALUE = Internals.offset(String.class, "value");
    private static final long CODER = Internals.offset(String.class, "coder");

    private final InternedStrings interned = new InternedStrings();

    @Override
    public boolean isPermanent(Object string) {
        return interned.contains((String) string);
    }

    @Override
    public void writeHead(Object object, HeapWriter writer) {
        String string = (String) object;
        byte[] bytes = (byte[]) UNSAFE.getReference(string, VALUE);
        writer.out().writeBoolean(interned.contains(string));
        writer.out().writeByte(UNSAFE.getByte(string, CODER));
        writer.out().writeCount(bytes.length);
        writer.out().writeRaw(bytes, ARRAY_BASE, bytes.length);
    }

    @Override
    public Object readHead(HeapReader reader) {
        boolean wasInterned = reader.in().readBoolean();
        String string = (String) Internals.allocate(String.class);
        UNSAFE.putByte(string, CODER, reader.in().readByte());
        byte[] bytes = new byte[reader.in().readCount()];
        reader.in().readRaw(bytes, ARRAY_BASE, bytes.length);
        UNSAFE.putReference(string, VALUE, bytes);
        return wasInterned ? string.intern() : string;
    }
}
