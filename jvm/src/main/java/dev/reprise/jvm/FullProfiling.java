package dev.reprise.jvm;

import com.sun.jna.Pointer;
import dev.reprise.jvm.vm.VmFlags;
import java.time.Duration;
import java.util.concurrent.locks.LockSupport;

/**
 * Makes the JIT profile every method for a while. When C2 has a queue, HotSpot compiles new methods without profiling,
 * and then hands some of them to C2 as they are: their calls stay virtual for good. Discarding a running program's
 * code makes just such a queue, above all on few cores.
 */
final class FullProfiling {
    /** The length of C2's queue, for each of its threads, above which the JIT skips profiling. */
    private static final String FLAG = "Tier3DelayOn";

    private static final int NEVER = 100_000;
    private static final Duration SPELL = Duration.ofSeconds(10);

    private long until;
    private boolean isOn;

    /** For one of Reprise's threads, whose group the timer's thread inherits. */
    synchronized void begin() {
        until = System.nanoTime() + SPELL.toNanos();
        Pointer flag = isOn ? null : VmFlags.find(FLAG);
        if (flag != null) {
            // Its value fits an int, so on a little-endian machine its type does not matter.
            int own = flag.getInt(0);
            Thread timer = new Thread(() -> endInTime(flag, own), "reprise-profiling");
            timer.setDaemon(true);
            timer.start();
            flag.setInt(0, Math.max(own, NEVER));
            isOn = true;
        }
    }

    private void endInTime(Pointer flag, int own) {
        while (true) {
            long left;
            synchronized (this) {
                left = until - System.nanoTime();
                if (left <= 0) {
                    flag.setInt(0, own);
                    isOn = false;
                    return;
                }
            }
            LockSupport.parkNanos(left);
        }
    }
}
