package dev.reprise.programs;

/** Sleeps for as many seconds as its argument says, after two sleeps that are interrupted. */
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
        String interrupted = interruptedSleep(0) + ", " + interruptedSleep(60_000);
        long millis = Long.parseLong(args[0]) * 1000;
        long start = System.currentTimeMillis();
        System.out.println(interrupted);
        System.out.write('.'); // This stays in the stream's buffer.
        Thread.sleep(millis);
        System.out.println("woke early: " + (System.currentTimeMillis() - start < millis));
    }
}
