package dev.reprise.programs;

import java.util.ArrayList;
import java.util.List;
import java.util.Timer;
import java.util.TimerTask;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.ForkJoinPool;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import java.util.concurrent.Phaser;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.Semaphore;
import java.util.concurrent.SynchronousQueue;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.locks.LockSupport;
import java.util.concurrent.locks.ReentrantReadWriteLock;
import java.util.stream.IntStream;

/** Puts threads in every state, prints two lines, and then lets each finish and tell what it saw. */
@SuppressWarnings({"WaitNotInLoop", "ThreadJoinLoop"}) // A checkpoint must wake no thread for good.
public final class Workers {
    private static final CountDownLatch GO = new CountDownLatch(1);
    private static final ThreadLocal<String> LOCAL = new InheritableThreadLocal<>();
    private static final List<Future<?>> RESULTS = new ArrayList<>();

    private Workers() {}

    static Thread start(String name, Callable<?> work) {
        FutureTask<?> task = new FutureTask<>(work);
        RESULTS.add(task);
        Thread thread = new Thread(task, name);
        thread.start();
        return thread;
    }

    static Thread awaitBlocked(Thread thread) throws InterruptedException {
        while (thread.getState() != Thread.State.WAITING && thread.getState() != Thread.State.TIMED_WAITING) {
            Thread.sleep(1);
        }
        return thread;
    }

    /** One notify wakes one waiter, the earliest. */
    static Callable<?> waiters() throws InterruptedException {
        Object monitor = new Object();
        Object outer = new Object();
        ConcurrentLinkedQueue<String> woken = new ConcurrentLinkedQueue<>();
        List<Thread> threads = new ArrayList<>();
        for (String name : List.of("first", "second", "third")) {
            threads.add(awaitBlocked(start(name, () -> {
                synchronized (name.equals("second") ? outer : new Object()) {
                    synchronized (monitor) {
                        monitor.wait(name.equals("third") ? 600_000 : 0);
                        woken.add(name);
                    }
                    return Thread.holdsLock(outer);
                }
            })));
        }
        return () -> {
            List<Object> seen = new ArrayList<>(List.of(woken.size()));
            for (Thread thread : threads) {
                synchronized (monitor) {
                    monitor.notify();
                }
                thread.join();
                seen.add(woken.toString());
            }
            return seen;
        };
    }

    static Callable<?> parkers() throws InterruptedException {
        AtomicBoolean isUnparked = new AtomicBoolean();
        Thread parked = awaitBlocked(start("parked", () -> {
            LockSupport.park();
            return isUnparked.get();
        }));
        Thread sleeping = awaitBlocked(start("sleeping", () -> {
            try {
                Thread.sleep(600_000);
                return "slept";
            } catch (InterruptedException e) {
                return e.getMessage();
            }
        }));
        AtomicBoolean isSpinning = new AtomicBoolean(true);
        Thread withPermit = start("with a permit", () -> {
            while (isSpinning.get()) {
                Thread.onSpinWait();
            }
            LockSupport.park();
            return "had its permit";
        });
        LockSupport.unpark(withPermit);
        Thread flagged = start("flagged", () -> {
            Thread.currentThread().interrupt();
            while (isSpinning.get()) {
                Thread.onSpinWait();
            }
            return Thread.interrupted();
        });
        start("joining", () -> {
            parked.join();
            return parked.getState();
        });
        return () -> {
            boolean wasFlagged = flagged.isInterrupted();
            isUnparked.set(true);
            LockSupport.unpark(parked);
            sleeping.interrupt();
            isSpinning.set(false);
            return wasFlagged;
        };
    }

    /** Two threads that only ever sleep with the one monitor held. */
    static Callable<?> contenders() {
        long[] turns = {0, 0};
        for (int i = 0; i < 2; i++) {
            start("contender " + i, () -> {
                while (GO.getCount() > 0) {
                    synchronized (turns) {
                        turns[0]++;
                        Thread.sleep(1);
                        if (turns[0] != ++turns[1]) {
                            return "the monitor let two in";
                        }
                    }
                }
                return "took turns";
            });
        }
        return () -> "contended";
    }

    static Callable<?> executors() throws Exception {
        ExecutorService single = Executors.newSingleThreadExecutor();
        ScheduledExecutorService scheduled = Executors.newScheduledThreadPool(1);
        ForkJoinPool forkJoin = new ForkJoinPool(2);
        Timer timer = new Timer("timer");
        Semaphore ticks = new Semaphore(0);
        timer.schedule(
                new TimerTask() {
                    @Override
                    public void run() {
                        ticks.release();
                    }
                },
                0,
                5);
        SynchronousQueue<String> handOver = new SynchronousQueue<>();
        Phaser phaser = new Phaser(2);
        ReentrantReadWriteLock lock = new ReentrantReadWriteLock();
        lock.readLock().lock();
        RESULTS.add(single.submit(() -> handOver.take() + Thread.currentThread().getName()));
        RESULTS.add(single.submit(() -> "was queued"));
        RESULTS.add(forkJoin.submit(phaser::arriveAndAwaitAdvance));
        RESULTS.add(forkJoin.submit(() -> lock.writeLock().tryLock(600, TimeUnit.SECONDS)));
        Future<?> distant = scheduled.schedule(() -> "too early", 1, TimeUnit.HOURS);
        CompletableFuture<String> pending = new CompletableFuture<String>().orTimeout(600, TimeUnit.SECONDS);
        RESULTS.add(pending.thenApplyAsync(
                text -> text + IntStream.range(0, 999).parallel().sum()));
        return () -> {
            handOver.put("taken by ");
            phaser.arrive();
            lock.readLock().unlock();
            pending.complete("sum ");
            ticks.drainPermits();
            ticks.acquire(2);
            timer.cancel();
            single.shutdown();
            forkJoin.shutdown();
            return distant.isDone() + " " + scheduled.shutdownNow().size() + " "
                    + Executors.defaultThreadFactory().newThread(() -> {}).getName();
        };
    }

    static Callable<?> identities() throws InterruptedException {
        LOCAL.set("inherited");
        Thread ended = start("ended", () -> 1);
        ended.join();
        Thread unstarted = new Thread(new ThreadGroup("own group"), () -> {});
        Thread daemon = new Thread(unstarted.getThreadGroup(), () -> LockSupport.parkNanos(Long.MAX_VALUE), "daemon");
        daemon.setDaemon(true);
        daemon.start();
        long id = daemon.getId();
        start("with locals", () -> {
            String before = LOCAL.get();
            LOCAL.set("its own");
            GO.await();
            return before + ", " + LOCAL.get();
        });
        Runtime.getRuntime().addShutdownHook(new Thread(() -> System.out.println("hook " + LOCAL.get())));
        return () -> {
            unstarted.start();
            unstarted.join();
            return List.of(
                    ended.getState(),
                    unstarted.getName(),
                    new Thread(() -> {}).getName(),
                    daemon.isDaemon() && daemon.isAlive() && daemon.getId() == id,
                    daemon.getThreadGroup().getName() + daemon.getThreadGroup().activeCount());
        };
    }

    static void work() throws Exception {
        List<Callable<?>> checks = List.of(waiters(), parkers(), contenders(), executors(), identities());
        long before = System.nanoTime();
        Steps.print("all in place");
        Steps.print("and again");
        System.out.println("the clock went on " + (System.nanoTime() > before));
        GO.countDown();
        for (Callable<?> check : checks) {
            System.out.println(check.call());
        }
        for (Future<?> result : RESULTS) {
            System.out.println(result.get());
        }
    }

    /** With an argument, the main thread ends and another does its work. */
    public static void main(String[] args) throws Exception {
        if (args.length == 0) {
            work();
            return;
        }
        Thread main = Thread.currentThread();
        new Thread(new FutureTask<>(() -> {
                    main.join();
                    work();
                    return null;
                }))
                .start();
    }
}
