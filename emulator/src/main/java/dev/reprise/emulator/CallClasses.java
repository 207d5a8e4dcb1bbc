package dev.reprise.emulator;

import dev.reprise.emulator.base.Raw;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.net.URISyntaxException;
import java.security.ProtectionDomain;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.WeakHashMap;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;

/** The class files of the package {@code jcuda}, which is the only one that links to JCuda. */
final class CallClasses {
    private static final String PACKAGE = "dev/reprise/emulator/jcuda/";
    private static final ProtectionDomain DOMAIN = CallClasses.class.getProtectionDomain();

    private final Map<String, byte[]> files = new LinkedHashMap<>();
    private final Set<ClassLoader> served = Collections.newSetFromMap(new WeakHashMap<>());

    CallClasses() {
        served.add(getClass().getClassLoader());
        try {
            for (String file : list()) {
                if (file.startsWith(PACKAGE) && file.endsWith(".class")) {
                    try (InputStream in = getClass().getResourceAsStream("/" + file)) {
                        files.put(file.replace(".class", ""), in.readAllBytes());
                    }
                }
            }
        } catch (IOException | URISyntaxException e) {
            throw new IllegalStateException("The emulator cannot read its own classes", e);
        }
    }

    /** By internal name. */
    Map<String, byte[]> files() {
        return files;
    }

    /** A JCuda in another loader than the emulator's gets copies, as those of the emulator's cannot see it. */
    synchronized void serve(ClassLoader loader) {
        if (served.add(loader)) {
            files.forEach((name, bytes) -> Raw.defineClass(loader, bytes, DOMAIN));
        }
    }

    private static List<String> list() throws IOException, URISyntaxException {
        File own = new File(DOMAIN.getCodeSource().getLocation().toURI());
        if (own.isDirectory()) {
            return Stream.of(new File(own, PACKAGE).list()).map(PACKAGE::concat).toList();
        }
        try (ZipFile jar = new ZipFile(own)) {
            return jar.stream().map(ZipEntry::getName).toList();
        }
    }
}
