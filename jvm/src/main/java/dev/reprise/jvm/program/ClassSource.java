package dev.reprise.jvm.program;

import java.io.File;
import java.io.IOException;
import java.net.URI;
import java.net.URL;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.CodeSource;
import java.security.ProtectionDomain;
import java.util.zip.ZipFile;
import org.jspecify.annotations.Nullable;

/** The jar or directory that some classes came from. */
final class ClassSource {
    private final @Nullable Path path;

    /** It stays open, as the class loader's does, with which it shares the file. */
    private @Nullable ZipFile jar;

    ClassSource(ProtectionDomain domain) {
        CodeSource source = domain.getCodeSource();
        URL url = source == null ? null : source.getLocation();
        path = url != null && url.getProtocol().equals("file") ? Path.of(URI.create(url.toString())) : null;
    }

    /** Null if it is not in the file system. */
    @Nullable
    Path path() {
        return path;
    }

    /** False if in doubt. A class loader would first look through every module of the JDK. */
    synchronized boolean surelyHas(String file) {
        if (path == null) {
            return false;
        }
        try {
            if (jar == null && Files.isDirectory(path)) {
                return new File(path.toFile(), file).isFile();
            } else if (jar == null) {
                jar = new ZipFile(path.toFile());
            }
            return jar.getEntry(file) != null;
        } catch (IOException e) {
            return false;
        }
    }
}
