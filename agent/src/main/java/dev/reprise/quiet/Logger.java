package dev.reprise.quiet;

/** The methods that JNA calls. They discard everything. */
public final class Logger {
    private static final Logger INSTANCE = new Logger();

    private Logger() {}

    public static Logger getLogger(String name) {
        return INSTANCE;
    }

    public boolean isLoggable(Level level) {
        return false;
    }

    public void log(Level level, String message) {}

    public void log(Level level, String message, Object argument) {}

    public void log(Level level, String message, Object[] arguments) {}

    public void log(Level level, String message, Throwable thrown) {}
}
