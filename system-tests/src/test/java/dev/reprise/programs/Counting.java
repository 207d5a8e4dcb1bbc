package dev.reprise.programs;

import java.util.Random;

/** Holds as many mebibytes of incompressible data as its argument says, and prints five lines. */
public final class Counting {
    private Counting() {}

    public static void main(String[] args) {
        Random random = new Random(1);
        byte[] data = new byte[(args.length == 0 ? 0 : Integer.parseInt(args[0]) << 20) + 1];
        random.nextBytes(data);
        for (int i = 0; i < 5; i++) {
            Steps.print(data[random.nextInt(data.length)]);
        }
    }
}
