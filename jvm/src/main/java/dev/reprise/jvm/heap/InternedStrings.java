package dev.reprise.jvm.heap;

import dev.reprise.jvm.vm.Internals;
import java.util.BitSet;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Tells whether a string is the interned one, for the length of one walk. Asking the JVM takes a microsecond, so a walk
 * that meets many strings lists the JVM's table once, and then asks only about those that may be in it.
 */
final class InternedStrings {
    private static final int WORTH_A_LIST = 20_000;
    private static final int FILTER_MASK = (1 << 23) - 1;

    /** HotSpot cuts off a command's output somewhat above this. */
    private static final int LONGEST_LIST = 1 << 26;

    private static final String COMMANDS = "com.sun.management.internal.";

    /** Being in the list, it shows that the list was understood. */
    private static final String WITNESS = "\\é\t€\0😀";

    private int asked;
    private @Nullable BitSet hashes;

    @SuppressWarnings({"StringCharset", "ReferenceEquality"}) // Identity is the question.
    static boolean isInterned(String string) {
        // Interning the string itself would make it the one that later literals get.
        return new String(string).intern() == string;
    }

    boolean contains(String string) {
        if (asked++ == WORTH_A_LIST) {
            hashes = listHashes();
        }
        return (hashes == null || hashes.get(string.hashCode() & FILTER_MASK)) && isInterned(string);
    }

    /** Null in a runtime without {@code jdk.management}, or if the list is not whole. */
    private static @Nullable BitSet listHashes() {
        if (ModuleLayer.boot().findModule("jdk.management").isEmpty()) {
            return null;
        }
        // The first class loads the library of the second's native method.
        Internals.UNSAFE.ensureClassInitialized(Internals.jdkClass(COMMANDS + "PlatformMBeanProviderImpl"));
        Internals.UNSAFE.ensureClassInitialized(Internals.jdkClass("java.lang.management.ManagementFactory"));
        Class<?> commands = Internals.jdkClass(COMMANDS + "DiagnosticCommandImpl");
        String list = (String) Objects.requireNonNull(Members.call(
                Members.method(commands, "executeDiagnosticCommand", String.class),
                Internals.allocate(commands),
                "VM.stringtable -verbose"));
        if (list.length() >= LONGEST_LIST) {
            return null;
        }
        BitSet hashes = new BitSet(FILTER_MASK + 1);
        list.lines().forEach(line -> hashes.set(hashOf(line) & FILTER_MASK));
        return hashes.get(WITNESS.hashCode() & FILTER_MASK) ? hashes : null;
    }

    /** A line is a length, a colon, a space, and modified UTF-8 with C's escapes. */
    private static int hashOf(String line) {
        int hash = 0;
        int unit = 0;
        int missing = 0;
        for (int at = line.indexOf(' ') + 1; at < line.length(); ) {
            int next = line.charAt(at++);
            if (next == '\\') {
                char escape = line.charAt(at++);
                next = escape == 'x'
                        ? Integer.parseInt(line, at, at + 2, 16)
                        : "\t\r\n\\".charAt("trn\\".indexOf(escape));
                at += escape == 'x' ? 2 : 0;
            }
            if (next >= 0xC0) {
                missing = next >= 0xE0 ? 2 : 1;
                unit = next & (0x3F >> missing);
            } else {
                unit = missing == 0 ? next : (unit << 6) | (next & 0x3F);
                missing = Math.max(0, missing - 1);
                hash = missing == 0 ? 31 * hash + unit : hash;
            }
        }
        return hash;
    }
}
