package dev.reprise.demo;

import java.io.File;

/**
 * Holds and changes memory for the benchmarks, as its system properties say; docs/demos.md lists them. It runs until it
 * is killed, and prints its clock at each step.
 */
public final class Workload {
    /** A file that grows when the program is to do something. It is never opened, so it is no state to save. */
    private static final class Order {
        private final File file;
        private long length;

        Order(String name) {
            file = new File(System.getProperty("orders", "."), name);
        }

        boolean hasCome() {
            long before = length;
            length = file.length();
            return length > before;
        }
    }

    private Workload() {}

    public static void main(String[] args) throws InterruptedException {
        long bytes = Long.getLong("bytes", 1 << 20);
        long stepBytes = Long.getLong("stepBytes", 0);
        long stepMillis = Long.getLong("stepMillis", 1);
        boolean isMoving = Boolean.getBoolean("moving");
        Field field = new Field(
                new Device("workload.ptx"),
                bytes,
                Long.getLong("allocationBytes", bytes / 4),
                Boolean.getBoolean("sparse"));
        Ballast ballast = new Ballast(Integer.getInteger("objects", 0), Long.getLong("arrayBytes", 0));
        Order change = new Order("change");
        Order check = new Order("check");
        System.out.println("Workload: " + bytes + " bytes");
        for (long step = 1; ; step++) {
            field.rewrite(stepBytes, isMoving ? step : 0);
            System.out.println("step " + step + " at " + System.nanoTime());
            if (change.hasCome()) {
                field.rewrite(Long.getLong("changeBytes", bytes), -change.length);
                ballast.change();
                System.err.println("change: done");
            }
            if (check.hasCome()) {
                System.err.println(
                        "check: device " + verdict(field.isIntact()) + ", heap " + verdict(ballast.isIntact()));
            }
            Thread.sleep(stepMillis);
        }
    }

    private static String verdict(boolean isIntact) {
        return isIntact ? "exact" : "WRONG";
    }
}
