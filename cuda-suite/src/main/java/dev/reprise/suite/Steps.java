package dev.reprise.suite;

import java.io.File;

/** Lets a program say where it is to be checkpointed. Outside the suite's runs under the agent, these do nothing. */
public final class Steps {
    static final String SWITCH = "suite.cuts";
    static final String CUT = "suite: cut";
    static final String REFUSED = "suite: refused ";

    private static int passed;

    private Steps() {}

    /** Waits here for a checkpoint, which must succeed. */
    public static void cut() throws InterruptedException {
        hold(CUT);
    }

    /** Waits here for a checkpoint, which must be refused with a message that holds this text. */
    public static void refused(String text) throws InterruptedException {
        hold(REFUSED + text);
    }

    /** The file that lets a program past its nth hold. */
    static String pass(int number) {
        return "pass-" + number;
    }

    private static void hold(String message) throws InterruptedException {
        if (Boolean.getBoolean(SWITCH)) {
            File pass = new File(pass(++passed));
            System.err.println(message);
            while (!pass.exists()) {
                Thread.sleep(2);
            }
        }
    }
}
