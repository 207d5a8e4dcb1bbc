package dev.reprise.jvm.threads;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertNull;
import static org.junit.jupiter.api.Assertions.assertSame;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.concurrent.Callable;
import java.util.concurrent.FutureTask;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class WaiterTest {
    private final Object monitor = new Object();
    private Callable<String> work = () -> "";
    private final FutureTask<String> result = new FutureTask<>(() -> work.call());
    private final Gate gate = new Gate(new Thread(result), () -> {});
    private final Waiter waiter = gate.waiter;

    @Test
    void aWaitThatHasEndedCannotBeFrozen() throws Exception {
        long ticket = start(this::waitHolding);

        wake();

        assertEquals("woken", result.get());
        assertFalse(waiter.freeze(ticket));
        assertFalse(waiter.freeze(waiter.ticket()));
        assertNull(waiter.monitor());
    }

    @Test
    void aFrozenWaitRunsErrandsAndKeepsItsNotification() throws Exception {
        assertTrue(waiter.freeze(start(this::waitHolding)));
        assertSame(gate.thread, gate.call(Thread::currentThread));
        assertFalse(waiter.isOver());

        wake();

        assertSame(gate.thread, gate.call(Thread::currentThread));
        assertFalse(result.isDone());
        waiter.thaw();
        assertEquals("woken", result.get());
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aFrozenWaitWithoutItsMonitorFailsOnlyOnceThawed(boolean isInterrupted) throws Exception {
        start(() -> {
            waiter.freezeNext(false, isInterrupted);
            try {
                waiter.waitOn(monitor, 0);
                return "woken";
            } catch (IllegalMonitorStateException e) {
                return "failed " + Thread.interrupted();
            }
        });

        assertSame(gate.thread, gate.call(Thread::currentThread));
        assertFalse(result.isDone());
        waiter.thaw();
        assertEquals("failed " + isInterrupted, result.get());
    }

    /** Returns the ticket of the thread's wait. */
    private long start(Callable<String> task) throws InterruptedException {
        work = task;
        gate.thread.start();
        while (waiter.monitor() == null) {
            Thread.sleep(1);
        }
        return waiter.ticket();
    }

    private String waitHolding() throws InterruptedException {
        synchronized (monitor) {
            waiter.waitOn(monitor, 0);
        }
        return Thread.interrupted() ? "interrupted" : "woken";
    }

    private void wake() {
        synchronized (monitor) {
            monitor.notifyAll();
        }
    }
}
