package dev.reprise.agent.os;

import com.sun.jna.Function;
import com.sun.jna.Native;
import com.sun.jna.NativeLibrary;
import com.sun.jna.Pointer;
import com.sun.jna.StringArray;
import dev.reprise.seam.RepriseException;
import java.io.File;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The system calls that Java lacks. */
public final class Posix {
    static final int STDERR = 2;
    private static final int F_SETFD = 2;
    private static final int FD_CLOEXEC = 1;
    private static final int SIGUSR1 = 10;
    private static final long SIG_IGN = 1;

    private Posix() {}

    public static boolean isStderrATerminal() {
        return call("isatty", STDERR) == 1;
    }

    /**
     * Turns this process into the command, keeping its pid, stdio and other variables. Returns only by throwing.
     *
     * @param kept one more descriptor to keep, or -1
     */
    public static RepriseException exec(
            List<String> command, String directory, Map<String, String> variables, String encoding, int kept) {
        byte[] directoryName = Native.toByteArray(directory, encoding);
        if (call("chdir", directoryName) != 0) {
            return new RepriseException("The job's working directory " + directory + " cannot be entered (" + error()
                    + "). Create or mount it.");
        }
        call("setenv", "PWD", directoryName, 1);
        for (Map.Entry<String, String> variable : variables.entrySet()) {
            call("setenv", variable.getKey(), variable.getValue(), 1);
        }
        // It would kill the new JVM until the agent handles it.
        call("signal", SIGUSR1, new Pointer(SIG_IGN));
        for (int descriptor : descriptorsBeyondStdio()) {
            call("fcntl", descriptor, F_SETFD, descriptor == kept ? 0 : FD_CLOEXEC);
        }
        call(
                "execv",
                Native.toByteArray(command.get(0), encoding),
                new StringArray(command.toArray(new String[0]), encoding));
        return new RepriseException(command.get(0) + " cannot be started (" + error() + "). Check that JDK.");
    }

    static List<Integer> descriptorsBeyondStdio() {
        List<Integer> descriptors = new ArrayList<>();
        for (String name : Objects.requireNonNull(new File("/proc/self/fd").list())) {
            if (Integer.parseInt(name) > STDERR) {
                descriptors.add(Integer.parseInt(name));
            }
        }
        return descriptors;
    }

    private static String error() {
        return describe(Native.getLastError());
    }

    static String describe(int number) {
        return function("strerror").invokeString(new Object[] {number}, false);
    }

    private static int call(String name, @Nullable Object... arguments) {
        return function(name).invokeInt(arguments);
    }

    private static Function function(String name) {
        return NativeLibrary.getProcess().getFunction(name);
    }
}
