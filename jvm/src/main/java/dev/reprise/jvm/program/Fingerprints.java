package dev.reprise.jvm.program;

import dev.reprise.jvm.stream.Input;
import dev.reprise.jvm.stream.Output;
import dev.reprise.seam.RepriseException;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.net.URL;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.zip.CRC32C;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import net.bytebuddy.utility.OpenedClassReader;
import org.objectweb.asm.ClassReader;

/**
 * Tells whether the program has changed since a snapshot. A jar counts as a whole. A directory may hold anything, so
 * only the classes that were loaded from it count, and those that they name.
 */
public final class Fingerprints {
    private static final long MISSING = -1;
    private static final int CONSTANT_CLASS = 7;

    private enum Kind {
        JAR,
        LOADED_CLASS,
        CLASS_FILE
    }

    /** What a snapshot keeps about one jar or class. */
    public static final class Print {
        private final Kind kind;
        private final String name;
        private final long value;

        private Print(Kind kind, String name, long value) {
            this.kind = kind;
            this.name = name;
            this.value = value;
        }

        public void write(Output out) {
            out.writeText(kind.name());
            out.writeText(name);
            out.writeLong(value);
        }

        public static Print read(Input in) {
            return new Print(Kind.valueOf(in.readText()), in.readText(), in.readLong());
        }
    }

    private final Program program;

    /** Each as first seen: the JVM keeps reading the jar that it opened, even if another takes its name. */
    private final Map<Path, Print> jars = new LinkedHashMap<>();

    private final Map<String, Print> classes = new LinkedHashMap<>();
    private final Map<String, Boolean> isInDirectory = new HashMap<>();

    public Fingerprints(Program program) {
        this.program = program;
    }

    /** Looks only at what is new since the last call. */
    public synchronized List<Print> take() {
        for (String entry : System.getProperty("java.class.path", "").split(File.pathSeparator, -1)) {
            addIfJar(Path.of(entry));
        }
        Deque<String> named = new ArrayDeque<>();
        for (Class<?> type : program.classes(Origin.PROGRAM)) {
            Print known = classes.get(type.getName());
            if (known == null || known.kind != Kind.LOADED_CLASS) {
                Path location = program.location(type);
                if (location != null && !addIfJar(location)) {
                    addClass(Kind.LOADED_CLASS, type.getName(), program.bytecode(type), named);
                }
            }
        }
        for (String name = named.poll(); name != null; name = named.poll()) {
            if (!classes.containsKey(name) && isInDirectory.computeIfAbsent(name, this::isInDirectory)) {
                addClass(Kind.CLASS_FILE, name, readClassFile(name), named);
            }
        }
        List<Print> prints = new ArrayList<>(jars.values());
        prints.addAll(classes.values());
        return prints;
    }

    /** Loads the classes that were loaded, since another agent may have rewritten them on the way in. */
    public void verifyClasses(List<Print> prints) {
        verify(prints.stream().filter(print -> print.kind != Kind.JAR).toList());
    }

    /** Loads no class. */
    public void verifyJars(List<Print> prints) {
        verify(prints.stream().filter(print -> print.kind == Kind.JAR).toList());
    }

    private void verify(List<Print> prints) {
        for (Print print : prints) {
            long now =
                    switch (print.kind) {
                        case JAR -> ofJar(Path.of(print.name));
                        case LOADED_CLASS -> ofBytes(program.bytecode(program.load(print.name)));
                        case CLASS_FILE -> ofBytes(readClassFile(print.name));
                    };
            if (now != print.value) {
                throw new RepriseException((print.kind == Kind.JAR ? "The jar " : "The class ") + print.name
                        + (now == MISSING ? " is missing or unreadable." : " has changed since the snapshot was taken.")
                        + " A snapshot resumes only the code that it was taken from: put that version back.");
            }
        }
    }

    private boolean addIfJar(Path location) {
        if (jars.containsKey(location)) {
            return true;
        }
        Path path = Path.of("").toAbsolutePath().resolve(location).normalize();
        if (!jars.containsKey(path) && Files.isRegularFile(path)) {
            jars.put(path, new Print(Kind.JAR, path.toString(), ofJar(path)));
        }
        return jars.containsKey(path);
    }

    private void addClass(Kind kind, String name, byte[] bytes, Deque<String> named) {
        classes.put(name, new Print(kind, name, ofBytes(bytes)));
        ClassReader reader = OpenedClassReader.of(bytes, true);
        char[] buffer = new char[reader.getMaxStringLength()];
        for (int item = 1; item < reader.getItemCount(); item++) {
            int offset = reader.getItem(item);
            if (offset > 0 && reader.readByte(offset - 1) == CONSTANT_CLASS) {
                named.add(reader.readUTF8(offset, buffer).replace('/', '.'));
            }
        }
    }

    private boolean isInDirectory(String className) {
        // Asking for one of the JDK's classes would set up its image file system.
        URL file = className.startsWith("java.") ? null : program.loader().getResource(Program.classFile(className));
        return file != null && file.getProtocol().equals("file");
    }

    private byte[] readClassFile(String className) {
        try (InputStream file = program.loader().getResourceAsStream(Program.classFile(className))) {
            return file == null ? new byte[0] : file.readAllBytes();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static long ofBytes(byte[] bytes) {
        CRC32C crc = new CRC32C();
        crc.update(bytes);
        return bytes.length == 0 ? MISSING : ((long) bytes.length << Integer.SIZE) | crc.getValue();
    }

    /** Made from the jar's directory, without the dates, order and build notes that differ in a mere rebuild. */
    private static long ofJar(Path path) {
        try (ZipFile jar = new ZipFile(path.toFile())) {
            long sum = 0;
            for (ZipEntry entry : Collections.list(jar.entries())) {
                String name = entry.getName();
                if (!entry.isDirectory()
                        && !name.equals("META-INF/MANIFEST.MF")
                        && !name.startsWith("META-INF/maven/")) {
                    long mixed = (((long) name.hashCode() << Integer.SIZE) | entry.getCrc()) * 0x9E3779B97F4A7C15L;
                    sum += mixed ^ (mixed >>> 29);
                }
            }
            return sum;
        } catch (IOException e) {
            return MISSING;
        }
    }
}
