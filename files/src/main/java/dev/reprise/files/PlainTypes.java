package dev.reprise.files;

import dev.reprise.jvm.heap.InstanceShape;
import dev.reprise.jvm.heap.Shape;
import dev.reprise.jvm.program.Program;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The JDK's classes over files and zlib that are only their fields, one of which leads to a shape of this module. */
final class PlainTypes {
    /** Each with its nested classes. */
    private static final Set<String> OUTER_NAMES = Set.of(
            "java.io.BufferedInputStream",
            "java.io.FileInputStream",
            "java.io.FileOutputStream",
            "java.io.FileReader",
            "java.io.FileWriter",
            "java.io.RandomAccessFile",
            "java.nio.channels.Channels",
            "java.nio.file.FileChannelLinesSpliterator",
            "sun.nio.ch.ChannelInputStream",
            "sun.nio.ch.ChannelOutputStream",
            "sun.nio.ch.FileLockImpl");

    private PlainTypes() {}

    /** The program's subclasses count too. */
    static @Nullable Shape shapeOf(Class<?> type) {
        String name = jdkAncestor(type).getName();
        int nested = name.indexOf('$');
        boolean isPlain = OUTER_NAMES.contains(nested < 0 ? name : name.substring(0, nested));
        return isPlain && !type.isHidden() ? new InstanceShape(type) : null;
    }

    static Class<?> jdkAncestor(Class<?> type) {
        Class<?> parent = type.getSuperclass();
        return parent == null || Program.isJdk(type) ? type : jdkAncestor(parent);
    }
}
