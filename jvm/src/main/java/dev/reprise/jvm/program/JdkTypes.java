package dev.reprise.jvm.program;

import java.nio.file.PathMatcher;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** The allow-list of JDK classes whose whole state is in their fields, so that their objects and frames can be saved. */
public final class JdkTypes {
    private static final Set<String> PACKAGES = words("""
            com.sun.crypto.provider
            java.awt.geom
            java.beans
            java.lang.constant
            java.math
            java.nio java.nio.charset java.nio.file.attribute
            java.security.spec
            java.text
            java.time java.time.chrono java.time.format java.time.temporal java.time.zone
            java.util java.util.concurrent java.util.concurrent.atomic java.util.concurrent.locks
            java.util.function java.util.logging java.util.random java.util.regex java.util.stream
            javax.crypto javax.crypto.spec
            jdk.internal.random jdk.internal.util.random jdk.random
            sun.nio.cs sun.nio.cs.ext
            sun.reflect.annotation
            sun.security.provider
            sun.text
            sun.util.calendar sun.util.locale sun.util.logging.internal
            """);

    /** Each with the packages under it. */
    private static final List<String> TREES = List.of(
            "com.sun.beans.",
            "com.sun.org.apache.",
            "com.sun.xml.internal.stream.",
            "javax.xml.",
            "jdk.internal.icu.",
            "jdk.xml.internal.",
            "org.xml.sax.",
            "sun.reflect.generics.");

    /** In those packages, but tied to threads or to the JVM, or unique through a cache. */
    private static final Set<String> EXCEPTIONS = words("""
            java.time.temporal.WeekFields
            java.util.Currency java.util.Timer
            java.util.concurrent.ForkJoinPool java.util.concurrent.ForkJoinWorkerThread
            java.util.concurrent.ThreadPoolExecutor
            sun.security.provider.Sun
            """);

    /** A package, and then some of its classes. */
    private static final Set<String> CLASSES = classes("""
            java.awt Color Dimension Insets Point Polygon Rectangle
            java.io BufferedInputStream BufferedOutputStream BufferedReader BufferedWriter ByteArrayInputStream \
            ByteArrayOutputStream CharArrayReader CharArrayWriter DataInputStream DataOutputStream File \
            FilterInputStream FilterOutputStream FilterReader FilterWriter InputStream InputStreamReader \
            LineNumberReader ObjectInputFilter ObjectInputStream ObjectOutputStream ObjectStreamClass \
            ObjectStreamField OutputStream OutputStreamWriter PipedInputStream PipedOutputStream PipedReader \
            PipedWriter PrintStream PrintWriter PushbackInputStream PushbackReader Reader SequenceInputStream \
            SerialCallbackContext StreamTokenizer StringReader StringWriter Writer
            java.lang AbstractStringBuilder CharSequence Character ClassValue Enum InheritableThreadLocal Iterable \
            Object ProcessBuilder RuntimePermission StackTraceElement StackWalker String StringBuffer StringBuilder \
            StringLatin1 StringUTF16 ThreadLocal
            java.lang.management MemoryUsage
            java.lang.ref PhantomReference Reference ReferenceQueue SoftReference WeakReference
            java.lang.reflect Parameter
            java.net Inet4Address Inet6Address InetAddress InetSocketAddress Proxy URI URL
            java.security BasicPermission CodeSource DigestInputStream DigestOutputStream DrbgParameters MessageDigest \
            MessageDigestSpi Permission SecureRandom SecureRandomSpi
            java.sql Date DriverInfo Time Timestamp
            java.util.jar Attributes Manifest
            java.util.zip Adler32 CRC32 CRC32C CheckedInputStream CheckedOutputStream
            java.io FileInputStream FileOutputStream FileReader FileWriter RandomAccessFile
            java.nio.channels Channels FileChannel FileLock
            java.nio.file FileChannelLinesSpliterator FileTreeIterator FileTreeWalker Files
            java.util.jar JarEntry JarFile JarInputStream JarOutputStream
            java.util.zip DeflaterInputStream DeflaterOutputStream GZIPInputStream GZIPOutputStream \
            InflaterInputStream InflaterOutputStream ZipCoder ZipEntry ZipFile ZipInputStream ZipOutputStream
            sun.nio.ch ChannelInputStream ChannelOutputStream FileLockImpl
            javax.management ObjectName
            jdk.internal.misc InternalLock
            sun.nio.fs UnixFileAttributes UnixFileKey UnixPath
            sun.util PreHashedMap ResourceBundleEnumeration
            """);

    /** Their objects cannot be copied, but their constants are the same in every JVM. */
    private static final Set<String> HOLDERS_OF_CONSTANTS = words(
            "java.io.FileDescriptor java.lang.ProcessHandleImpl java.lang.Runtime java.lang.invoke.MethodHandleImpl$Makers");

    private JdkTypes() {}

    /** A nested class goes with its outer class. */
    public static boolean isPlain(Class<?> type) {
        String outer = Program.outerName(type);
        return Throwable.class.isAssignableFrom(type)
                || PathMatcher.class.isAssignableFrom(type)
                || type == Runtime.Version.class
                || CLASSES.contains(outer)
                || (isInPlainPackage(type) && !EXCEPTIONS.contains(outer));
    }

    /** Whether the objects in this class's static final fields can be bound afresh by the field's name. */
    public static boolean holdsConstants(Class<?> type) {
        return isPlain(type)
                || isInPlainPackage(type)
                || HOLDERS_OF_CONSTANTS.contains(type.getName())
                || type.getName().startsWith("java.lang.invoke.VarHandle");
    }

    private static boolean isInPlainPackage(Class<?> type) {
        for (String tree : TREES) {
            if (type.getName().startsWith(tree)) {
                return true;
            }
        }
        return PACKAGES.contains(type.getPackageName());
    }

    private static Set<String> words(String text) {
        return Set.of(text.replace('\n', ' ').split(" "));
    }

    private static Set<String> classes(String lines) {
        Set<String> names = new HashSet<>();
        for (String line : lines.strip().split("\n", -1)) {
            String[] words = line.split(" ", -1);
            for (int i = 1; i < words.length; i++) {
                names.add(words[0] + "." + words[i]);
            }
        }
        return names;
    }
}
