package dev.reprise.programs;

import java.util.stream.LongStream;

/** Never sleeps or blocks. While it is held at a line, it computes in a loop, a stream or a recursion. */
public final class Computing {
    private static final long ENDLESS = Long.MAX_VALUE;

    private static int line;

    private Computing() {}

    static boolean isHeld() {
        return String.valueOf(line).equals(System.getenv(Steps.HOLD_AT));
    }

    static long tree(int depth) {
        return depth == 0 || !isHeld() ? 1 : (tree(depth - 1) + tree(depth - 1)) / 2;
    }

    public static void main(String[] args) {
        double kept = 0.25;
        System.out.println(++line + " loop");
        while (isHeld()) {
            kept = Math.sqrt(kept * kept);
        }
        System.out.println(++line + " stream");
        boolean isOver = LongStream.range(0, ENDLESS).anyMatch(i -> !isHeld());
        System.out.println(++line + " recursion");
        System.out.println(kept + " " + isOver + " " + tree(60));
    }
}
