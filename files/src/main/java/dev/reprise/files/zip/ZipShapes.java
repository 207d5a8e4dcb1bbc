package dev.reprise.files.zip;

import dev.reprise.files.os.Cleaners;
import dev.reprise.jvm.heap.HeapReader;
import dev.reprise.jvm.heap.HeapWriter;
import dev.reprise.jvm.heap.InstanceShape;
import dev.reprise.jvm.heap.Shape;
import dev.reprise.jvm.vm.Internals;
import java.lang.reflect.Field;
import java.net.JarURLConnection;
import java.net.URLConnection;
import java.util.Objects;
import java.util.function.Predicate;
import java.util.zip.Deflater;
import java.util.zip.Inflater;
import java.util.zip.ZipFile;
import org.jspecify.annotations.Nullable;

/** Compressors, and archives. A restored archive is the program's alone: it is in none of the JDK's caches. */
public final class ZipShapes {
    private ZipShapes() {}

    public static @Nullable Shape of(Class<?> type) {
        if (Deflater.class.isAssignableFrom(type)) {
            return new ZlibShape(type, new Deflate());
        } else if (Inflater.class.isAssignableFrom(type)) {
            return new ZlibShape(type, new Inflate());
        } else if (ZipFile.class.isAssignableFrom(type)) {
            return new Archive(type);
        }
        return switch (type.getName()) {
            case "java.util.zip.ZipFile$Source" -> new InstanceShape(type, without("key"));
            case "java.util.zip.ZipFile$CleanableResource" -> new InstanceShape(type, without("cleanable"));
            case "java.util.zip.ZipFile$ZipFileInflaterInputStream" -> new CompressedEntry(type);
            case "sun.net.www.protocol.jar.JarURLConnection$JarURLInputStream" -> new Resource(type);
            default -> null;
        };
    }

    private static Predicate<Field> without(String name) {
        return field -> field.getDeclaringClass().getClassLoader() != null
                || !field.getName().equals(name);
    }

    private static Object resources(Object archive) {
        return Objects.requireNonNull(Internals.get(archive, ZipFile.class, "res"));
    }

    private static void put(Object object, String field, @Nullable Object value) {
        Internals.UNSAFE.putReference(object, Internals.offset(object.getClass(), field), value);
    }

    /** Closing one runs its cleaner, so it needs that back. */
    private static final class Archive extends InstanceShape {
        Archive(Class<?> type) {
            super(type, without("closeController"));
        }

        @Override
        public void readBody(Object archive, HeapReader reader) {
            super.readBody(archive, reader);
            Cleaners.register(archive, (Runnable) resources(archive), resources(archive), "cleanable");
        }
    }

    /** Its cleaner gives the inflater back to the archive, once. */
    private static final class CompressedEntry extends InstanceShape {
        CompressedEntry(Class<?> type) {
            super(type, without("cleanable"));
        }

        @Override
        public void readBody(Object stream, HeapReader reader) {
            super.readBody(stream, reader);
            if (!Internals.UNSAFE.getBoolean(stream, Internals.offset(stream.getClass(), "closeRequested"))) {
                reader.afterFilling(() -> {
                    Object action =
                            Internals.allocate(Internals.jdkClass("java.util.zip.ZipFile$InflaterCleanupAction"));
                    put(action, "inf", fields.get(stream, "inf"));
                    put(action, "res", resources(Objects.requireNonNull(fields.get(stream, "this$0"))));
                    Cleaners.register(stream, (Runnable) action, stream, "cleanable");
                });
            }
        }
    }

    /** A resource in a jar. It needs its connection only to know whether to close the jar with it. */
    private static final class Resource extends InstanceShape {
        private static final String INNER = "jarFileURLConnection";

        private final Class<?> connectionType = Internals.jdkClass("sun.net.www.protocol.jar.JarURLConnection");

        Resource(Class<?> type) {
            super(type, without("this$0"));
        }

        @Override
        public void writeBody(Object stream, HeapWriter writer) {
            super.writeBody(stream, writer);
            Object connection = Objects.requireNonNull(Internals.get(stream, stream.getClass(), "this$0"));
            writer.write(usesCaches(connection) ? null : Internals.get(connection, connectionType, "jarFile"));
        }

        @Override
        public void readBody(Object stream, HeapReader reader) {
            super.readBody(stream, reader);
            Object ownJar = reader.read();
            URLConnection connection = (URLConnection) Internals.allocate(connectionType);
            URLConnection inner = (URLConnection)
                    Internals.allocate(Internals.jdkClass("sun.net.www.protocol.file.FileURLConnection"));
            Internals.UNSAFE.putBoolean(inner, Internals.offset(URLConnection.class, "useCaches"), ownJar == null);
            Internals.UNSAFE.putReference(connection, innerOffset(), inner);
            put(connection, "jarFile", ownJar);
            put(stream, "this$0", connection);
        }

        /** In some updates of JDK 17 the connection hides its superclass's field with one of its own. */
        private long innerOffset() {
            for (Field field : connectionType.getDeclaredFields()) {
                if (field.getName().equals(INNER)) {
                    return Internals.offset(connectionType, INNER);
                }
            }
            return Internals.offset(JarURLConnection.class, INNER);
        }

        private static boolean usesCaches(Object connection) {
            return ((URLConnection) connection).getUseCaches();
        }
    }
}
