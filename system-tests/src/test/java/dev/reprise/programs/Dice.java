package dev.reprise.programs;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;

/** Draws from the generators that a program cannot seed. */
public final class Dice {
    private Dice() {}

    public static void main(String[] args) {
        List<Integer> cards = new ArrayList<>(IntStream.range(0, 20).boxed().toList());
        for (int step = 0; step < 2; step++) {
            Collections.shuffle(cards);
            Steps.print(Math.random() + " " + StrictMath.random() + " " + cards);
        }
    }
}
