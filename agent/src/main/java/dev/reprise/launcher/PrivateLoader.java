package dev.reprise.launcher;

import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.net.URI;
import java.net.URL;
import java.nio.charset.StandardCharsets;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import org.jspecify.annotations.Nullable;

/** Loads Reprise and its libraries from under {@code private/} in the jar, so that they cannot meet the program's. */
final class PrivateLoader extends ClassLoader {
    private static final String PREFIX = "private/";
    private static final String SHARED_PACKAGE = "dev.reprise.cuda.";

    static {
        registerAsParallelCapable();
    }

    private final File file;
    private final ZipFile jar;

    PrivateLoader(File file) throws IOException {
        super("reprise", getPlatformClassLoader());
        this.file = file;
        jar = new ZipFile(file);
    }

    /** Looks here first, which saves the parent an exception for each class. */
    @Override
    protected Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
        if (name.startsWith(SHARED_PACKAGE)) {
            return getSystemClassLoader().loadClass(name);
        }
        ZipEntry entry = jar.getEntry(PREFIX + name.replace('.', '/') + ".class");
        if (entry == null) {
            return getParent().loadClass(name);
        }
        synchronized (getClassLoadingLock(name)) {
            Class<?> loaded = findLoadedClass(name);
            if (loaded != null) {
                return loaded;
            }
            try (InputStream in = jar.getInputStream(entry)) {
                byte[] bytes = in.readNBytes((int) entry.getSize());
                if (name.startsWith("com.sun.jna.")) {
                    bytes = withoutJdkLogging(bytes);
                }
                return defineClass(name, bytes, 0, bytes.length);
            } catch (IOException e) {
                throw new ClassNotFoundException(name, e);
            }
        }
    }

    @Override
    public @Nullable InputStream getResourceAsStream(String name) {
        ZipEntry entry = jar.getEntry(PREFIX + name);
        try {
            return entry == null ? null : jar.getInputStream(entry);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    @Override
    public @Nullable URL getResource(String name) {
        try {
            return jar.getEntry(PREFIX + name) == null
                    ? null
                    : URI.create("jar:" + file.toURI() + "!/" + PREFIX + name).toURL();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /**
     * JNA would start java.util.logging before the program could configure it, and cannot be relocated at build time.
     * The two package names have the same length, so the class file stays valid.
     */
    private static byte[] withoutJdkLogging(byte[] bytes) {
        return new String(bytes, StandardCharsets.ISO_8859_1)
                .replace("java/util/logging/", "dev/reprise/quiet/")
                .getBytes(StandardCharsets.ISO_8859_1);
    }
}
