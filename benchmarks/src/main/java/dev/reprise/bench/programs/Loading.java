package dev.reprise.bench.programs;

import java.io.IOException;
import java.util.Collections;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;

/** Loads the classes of the jars that it is given, which are on its class path, and prints how many. Then it ends. */
public final class Loading {
    private Loading() {}

    public static void main(String[] args) throws IOException, ClassNotFoundException {
        int loaded = 0;
        for (String path : args) {
            try (ZipFile jar = new ZipFile(path)) {
                for (ZipEntry entry : Collections.list(jar.entries())) {
                    loaded += loads(entry.getName()) ? 1 : 0;
                }
            }
        }
        System.out.println(loaded);
    }

    private static boolean loads(String file) throws ClassNotFoundException {
        try {
            String name = file.substring(0, file.lastIndexOf('.')).replace('/', '.');
            Class.forName(name, false, Loading.class.getClassLoader());
            return true;
        } catch (LinkageError extendsAnInternalClassOfTheJdk) {
            return false;
        }
    }
}
