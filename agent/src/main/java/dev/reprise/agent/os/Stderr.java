package dev.reprise.agent.os;

import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.PrintStream;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.Marker;
import org.slf4j.event.Level;
import org.slf4j.helpers.LegacyAbstractLogger;
import org.slf4j.helpers.MessageFormatter;

/**
 * Reprise's one logger. It is not had from SLF4J's factory, whose providers read the program's logging properties,
 * and it does not write to {@code System.err}, which the program may replace or hold locked while it is stopped.
 */
public final class Stderr extends LegacyAbstractLogger {
    public static final Logger LOG = new Stderr();

    private static final PrintStream OUT = new PrintStream(new FileOutputStream(FileDescriptor.err), true);

    private Stderr() {}

    /** For a terminal's control sequences. */
    public static void printRaw(String text) {
        OUT.print(text);
    }

    @Override
    protected void handleNormalizedLoggingCall(
            Level level,
            @Nullable Marker marker,
            String pattern,
            Object @Nullable [] arguments,
            @Nullable Throwable failure) {
        OUT.print("reprise: " + MessageFormatter.basicArrayFormat(pattern, arguments) + "\n");
        if (failure != null) {
            failure.printStackTrace(OUT);
        }
    }

    @Override
    protected @Nullable String getFullyQualifiedCallerName() {
        return null;
    }

    @Override
    public boolean isTraceEnabled() {
        return false;
    }

    @Override
    public boolean isDebugEnabled() {
        return false;
    }

    @Override
    public boolean isInfoEnabled() {
        return true;
    }

    @Override
    public boolean isWarnEnabled() {
        return true;
    }

    @Override
    public boolean isErrorEnabled() {
        return true;
    }
}
