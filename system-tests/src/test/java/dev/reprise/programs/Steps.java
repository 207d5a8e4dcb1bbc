package dev.reprise.programs;

/**
 * Numbers a test program's lines, and holds the program at those that the environment names. A restore takes the
 * current environment, so a test can cut a program at exact places without any timing.
 */
public final class Steps {
    public static final String HOLD_AT = "HOLD_AT";

    private static int line;

    private Steps() {}

    /** What the program does over and over while it is held. */
    public interface Idle {
        void run() throws InterruptedException;
    }

    /** Returns the line's number. */
    public static int print(Object text) {
        return print(text, () -> Thread.sleep(5));
    }

    public static int print(Object text, Idle idle) {
        System.out.println(++line + " " + text);
        try {
            while (String.valueOf(line).equals(System.getenv(HOLD_AT))) {
                idle.run();
            }
        } catch (InterruptedException e) {
            throw new IllegalStateException(e);
        }
        return line;
    }
}
