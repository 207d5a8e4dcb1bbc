package dev.reprise.agent.os;

import com.sun.jna.NativeLibrary;
import java.lang.reflect.Method;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Starts JNA without leaving a trace for the program to see. */
public final class Jna implements Runnable {
    private static final String SEARCH_PATH = "jna.platform.library.path";
    private static final String TEMPORARY = "jna.tmpdir";
    private static final int FIRST_JDK_THAT_WARNS = 24;

    /** For an agent; the command line has this from the jar's manifest. */
    public static void allowNativeAccess() throws ReflectiveOperationException {
        if (Runtime.version().feature() >= FIRST_JDK_THAT_WARNS) {
            Method allow = Module.class.getDeclaredMethod("implAddEnableNativeAccessToAllUnnamed");
            allow.setAccessible(true);
            allow.invoke(null);
        }
    }

    @Override
    public void run() {
        Map<String, @Nullable String> before = new HashMap<>();
        for (String property : List.of(SEARCH_PATH, TEMPORARY, "jna.loaded", "jnidispatch.path")) {
            before.put(property, System.getProperty(property));
        }
        // Without this, JNA runs ldconfig to find what the dynamic linker finds anyway.
        System.setProperty(SEARCH_PATH, "");
        if (!System.getProperty("user.home").startsWith("/") && before.get(TEMPORARY) == null) {
            // A user without an account has "?" for a home, which JNA would make in the working directory.
            System.setProperty(TEMPORARY, System.getProperty("java.io.tmpdir"));
        }
        try {
            NativeLibrary unused = NativeLibrary.getProcess();
        } finally {
            for (Map.Entry<String, @Nullable String> property : before.entrySet()) {
                if (property.getValue() == null) {
                    System.clearProperty(property.getKey());
                } else {
                    System.setProperty(property.getKey(), property.getValue());
                }
            }
        }
    }
}
