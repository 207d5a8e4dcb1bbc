package dev.reprise.programs;

/** Sleeps for as many seconds as its argument says, with its interrupt flag tried before and after. */
public final class Sleeper {
    private Sleeper() {}

    static String interruptedSleep(long millis) {
        Thread.currentThread().interrupt();
        try {
            Thread.sleep(millis);
            return "slept";
        } catch (InterruptedException e) {
            return e.getMessage() + " " + Thread.interrupted();
        }
    }

    public static void main(String[] args) throws InterruptedException {
        System.out.println(interruptedSleep(0) + ", " + interruptedSleep(60_000));
        long millis = Long.parseLong(args[0]) * 1000;
        long start = System.currentTimeMillis();
        Thread.sleep(millis);
        System.out.println("woke early: " + (System.currentTimeMillis() - start < millis));
    }
}
