package dev.reprise.jvm;

import dev.reprise.jvm.threads.ClockPatch;
import dev.reprise.jvm.threads.ThreadInternals;
import dev.reprise.jvm.vm.CollectionOrder;
import dev.reprise.jvm.vm.Internals;
import java.nio.charset.Charset;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.concurrent.ForkJoinPool;

/** What must be in place before a restored JVM runs any code, and so goes on its command line. */
final class LaunchFlags {
    private static final String SALT = "reprise.restore.salt";
    private static final String THREAD_ID = "reprise.restore.thread-id";
    private static final String PARALLELISM = "java.util.concurrent.ForkJoinPool.common.parallelism";

    /** The JVM's own threads come below this on any node, so that the program's can keep their ids. */
    private static final long FIRST_THREAD_ID = 100;

    private static final long DEFAULT_STACK_BYTES = 2 << 20;
    private static final long LARGEST_STACK_BYTES = 1 << 30;
    private static final long UNNOTICED_STACK_BYTES = 32 << 10;

    private LaunchFlags() {}

    /** The flags to put after the job's own. */
    static List<String> toAdd(List<String> ownFlags, long stackBytesToRebuild) {
        List<String> flags = new ArrayList<>();
        flags.add("-D" + SALT + "=" + CollectionOrder.salt());
        flags.add("-D" + THREAD_ID + "=" + ThreadInternals.nextId());
        flags.addAll(ClockPatch.JVM_FLAGS);
        // Its entry may take a method past the length at which the JIT leaves it to the interpreter.
        flags.add("-XX:-DontCompileHugeMethods");
        if (Internals.isInitialised(ForkJoinPool.class)) {
            // It decides how a parallel stream splits, and so the order of floating-point sums.
            flags.add("-D" + PARALLELISM + "=" + ForkJoinPool.getCommonPoolParallelism());
        }
        if (Runtime.version().feature() < 18) {
            // These come from the node's locale.
            flags.add("-Dfile.encoding=" + Charset.defaultCharset().name());
        } else {
            for (String stream : List.of("stdout.encoding", "stderr.encoding")) {
                flags.add("-D" + stream + "="
                        + System.getProperty(stream, Charset.defaultCharset().name()));
            }
        }
        if (stackBytesToRebuild > UNNOTICED_STACK_BYTES) {
            flags.add("-Xss" + (Math.min(LARGEST_STACK_BYTES, stackBytes(ownFlags) + stackBytesToRebuild) >> 10) + "k");
        }
        return flags;
    }

    /** Acts on those flags, and returns the classes whose compiled code is now stale. */
    static Set<String> apply() {
        String threadId = System.clearProperty(THREAD_ID);
        ThreadInternals.skipIdsBelow(threadId == null ? FIRST_THREAD_ID : Long.parseLong(threadId));
        String salt = System.clearProperty(SALT);
        if (salt == null) {
            return Set.of();
        }
        CollectionOrder.setSalt(Long.parseLong(salt));
        return CollectionOrder.SALTED_CLASSES;
    }

    private static long stackBytes(List<String> flags) {
        long bytes = DEFAULT_STACK_BYTES;
        for (String flag : flags) {
            if (flag.startsWith("-Xss")) {
                bytes = size(flag.substring("-Xss".length()));
            } else if (flag.startsWith("-XX:ThreadStackSize=")) {
                bytes = size(flag.substring(flag.indexOf('=') + 1)) << 10;
            }
        }
        return Math.max(bytes, DEFAULT_STACK_BYTES);
    }

    private static long size(String text) {
        int unit = "kmg".indexOf(text.toLowerCase(Locale.ROOT).charAt(text.length() - 1)) + 1;
        return Long.decode(unit == 0 ? text : text.substring(0, text.length() - 1)) << (10 * unit);
    }
}
