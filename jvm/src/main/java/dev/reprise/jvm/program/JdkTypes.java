package dev.reprise.jvm.program;

import java.util.List;
import java.util.Set;

/** The allow-list of JDK classes whose whole state is in their fields, so that their objects and frames can be saved. */
public final class JdkTypes {
    private static final Set<String> PACKAGES = Set.of(
            "java.math",
            "java.nio",
            "java.nio.charset",
            "java.text",
            "java.time",
            "java.time.chrono",
            "java.time.format",
            "java.time.temporal",
            "java.time.zone",
            "java.util",
            "java.util.concurrent",
            "java.util.concurrent.atomic",
            "java.util.concurrent.locks",
            "java.util.function",
            "java.util.random",
            "java.util.regex",
            "java.util.stream",
            "jdk.internal.random",
            "jdk.internal.util.random",
            "jdk.random",
            "sun.nio.cs",
            "sun.util.calendar",
            "sun.util.locale");

    /** In those packages, but tied to threads or to the JVM, or unique through a cache. */
    private static final Set<String> EXCEPTIONS = Set.of(
            "java.time.temporal.WeekFields",
            "java.util.Currency",
            "java.util.ResourceBundle",
            "java.util.ServiceLoader",
            "java.util.Timer",
            "java.util.concurrent.ForkJoinPool",
            "java.util.concurrent.ForkJoinWorkerThread",
            "java.util.concurrent.ThreadPoolExecutor");

    private static final Set<String> CLASSES = Set.of(
            "java.io.BufferedOutputStream",
            "java.io.BufferedReader",
            "java.io.BufferedWriter",
            "java.io.ByteArrayInputStream",
            "java.io.ByteArrayOutputStream",
            "java.io.CharArrayReader",
            "java.io.CharArrayWriter",
            "java.io.DataInputStream",
            "java.io.DataOutputStream",
            "java.io.File",
            "java.io.FilterInputStream",
            "java.io.FilterOutputStream",
            "java.io.InputStreamReader",
            "java.io.OutputStreamWriter",
            "java.io.PrintStream",
            "java.io.PrintWriter",
            "java.io.Reader",
            "java.io.StringReader",
            "java.io.StringWriter",
            "java.io.Writer",
            "java.lang.AbstractStringBuilder",
            "java.lang.Enum",
            "java.lang.InheritableThreadLocal",
            "java.lang.Iterable",
            "java.lang.Object",
            "java.lang.StackTraceElement",
            "java.lang.String",
            "java.lang.StringBuffer",
            "java.lang.StringBuilder",
            "java.lang.ThreadLocal",
            "java.lang.ref.PhantomReference",
            "java.lang.ref.Reference",
            "java.lang.ref.ReferenceQueue",
            "java.lang.ref.SoftReference",
            "java.lang.ref.WeakReference",
            "java.net.URI",
            "java.util.zip.Adler32",
            "java.util.zip.CRC32",
            "java.util.zip.CRC32C",
            "jdk.internal.misc.InternalLock",
            "sun.nio.fs.UnixPath");

    /** Their objects cannot be copied, but their constants are the same in every JVM. */
    private static final List<String> HOLDERS_OF_CONSTANTS =
            List.of("java.io.FileDescriptor", "java.lang.Runtime", "java.lang.System");

    private JdkTypes() {}

    /** A nested class goes with its outer class. */
    public static boolean isPlain(Class<?> type) {
        String outer = Program.outerName(type);
        return Throwable.class.isAssignableFrom(type)
                || CLASSES.contains(outer)
                || (PACKAGES.contains(type.getPackageName()) && !EXCEPTIONS.contains(outer));
    }

    /** Whether the objects in this class's static final fields can be bound afresh by the field's name. */
    public static boolean holdsConstants(Class<?> type) {
        return isPlain(type)
                || PACKAGES.contains(type.getPackageName())
                || HOLDERS_OF_CONSTANTS.contains(type.getName());
    }
}
