package dev.reprise.bench.programs;

import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.SynchronousQueue;

/** Two threads that take turns under a monitor ({@code locks}), or pass numbers through a queue ({@code queues}). */
public final class Traffic {
    private static final int TURNS = 400;
    private static final int ENTRIES_PER_TURN = 200;
    private static final int ITEMS = 20_000;

    private interface Part {
        long run() throws InterruptedException;
    }

    private final BlockingQueue<Integer> queue = new ArrayBlockingQueue<>(64);
    private final BlockingQueue<Long> helperNanos = new SynchronousQueue<>();
    private int turn;
    private long entries;

    private Traffic() {}

    public static void main(String[] args) throws InterruptedException {
        Traffic traffic = new Traffic();
        boolean locks = args[0].equals("locks");
        Part own = locks ? () -> traffic.takeTurns(0) : traffic::consume;
        Part other = locks ? () -> traffic.takeTurns(1) : traffic::produce;
        new Thread(() -> traffic.help(other), "helper").start();
        while (true) {
            Meter.lap(own.run(), traffic.helperNanos.take());
        }
    }

    private void help(Part part) {
        try {
            while (true) {
                long start = Meter.cpuNanos();
                part.run();
                helperNanos.put(Meter.cpuNanos() - start);
            }
        } catch (InterruptedException e) {
            throw new IllegalStateException(e);
        }
    }

    private long takeTurns(int own) throws InterruptedException {
        long total = 0;
        for (int i = 0; i < TURNS; i++) {
            awaitTurn(own);
            for (int entry = 0; entry < ENTRIES_PER_TURN; entry++) {
                total += enter();
            }
            passTurn();
        }
        return total;
    }

    private synchronized void awaitTurn(int own) throws InterruptedException {
        while (turn != own) {
            wait();
        }
    }

    private synchronized long enter() {
        return entries++ % ENTRIES_PER_TURN;
    }

    private synchronized void passTurn() {
        turn = 1 - turn;
        notifyAll();
    }

    private long produce() throws InterruptedException {
        for (int i = 0; i < ITEMS; i++) {
            queue.put(i);
        }
        return 0;
    }

    private long consume() throws InterruptedException {
        long total = 0;
        for (int i = 0; i < ITEMS; i++) {
            total += queue.take();
        }
        return total;
    }
}
