package dev.reprise.jvm.heap;

import dev.reprise.jvm.vm.Internals;
import java.util.Set;

/** A boxed primitive. One that came from the JDK's cache comes from it again. */
final class BoxShape implements Shape {
    static final Set<Class<?>> TYPES = Set.of(
            Boolean.class,
            Byte.class,
            Character.class,
            Short.class,
            Integer.class,
            Long.class,
            Float.class,
            Double.class);

    private final Class<?> type;
    private final Fields value;

    BoxShape(Class<?> type) {
        this.type = type;
        value = Fields.ofInstances(type, field -> true);
    }

    @Override
    public void writeHead(Object box, HeapWriter writer) {
        value.write(box, writer);
        writer.out().writeBoolean(isPermanent(box));
    }

    @Override
    public boolean isPermanent(Object object) {
        return rebox(object) == object;
    }

    @Override
    public Object readHead(HeapReader reader) {
        Object box = Internals.allocate(type);
        value.read(box, reader);
        return reader.in().readBoolean() ? rebox(box) : box;
    }

    private static Object rebox(Object box) {
        if (box instanceof Integer number) {
            return number.intValue();
        } else if (box instanceof Long number) {
            return number.longValue();
        } else if (box instanceof Double number) {
            return number.doubleValue();
        } else if (box instanceof Float number) {
            return number.floatValue();
        } else if (box instanceof Short number) {
            return number.shortValue();
        } else if (box instanceof Byte number) {
            return number.byteValue();
        }
        return box instanceof Character letter ? (Object) letter.charValue() : (Object) ((Boolean) box).booleanValue();
    }
}
