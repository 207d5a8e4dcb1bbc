package dev.reprise.emulator.device;

import java.util.ArrayList;
import java.util.List;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/**
 * Runs host functions one at a time, unasked, and the work before them. As with JCuda, each runs on a fresh thread of
 * the program's group, which is not a daemon.
 */
final class CallbackThread extends Thread {
    private final Machine machine;
    private final List<Callback> pending = new ArrayList<>();

    /** It holds up its stream until it has run. */
    private static final class Callback implements BooleanSupplier {
        final Runnable function;
        final Stream.Work work;
        boolean isDue;
        boolean hasRun;

        Callback(Stream stream, Runnable function) {
            this.function = function;
            work = stream.hold(this);
        }

        @Override
        public boolean getAsBoolean() {
            isDue = true;
            return hasRun;
        }
    }

    CallbackThread(Machine machine) {
        super(null, null, "emulator-callbacks", 0, false);
        this.machine = machine;
        setDaemon(true);
    }

    void add(Stream stream, Runnable function) {
        pending.add(new Callback(stream, function));
        machine.notifyAll();
    }

    @Override
    public void run() {
        try {
            while (true) {
                Callback next = take();
                Thread attached = new Thread(null, next.function, "callback", 0, false);
                attached.setDaemon(false);
                attached.start();
                attached.join();
                synchronized (machine) {
                    next.hasRun = true;
                    machine.notifyAll();
                }
            }
        } catch (InterruptedException e) {
            throw new IllegalStateException("The emulator's thread for callbacks was interrupted", e);
        }
    }

    private Callback take() throws InterruptedException {
        synchronized (machine) {
            for (Callback due = due(); ; due = due()) {
                if (due != null) {
                    return due;
                } else if (pending.isEmpty()) {
                    machine.wait();
                } else {
                    pending.get(0).work.stall();
                }
            }
        }
    }

    private @Nullable Callback due() {
        pending.removeIf(callback -> callback.work.advance());
        return pending.stream().filter(callback -> callback.isDue).findFirst().orElse(null);
    }
}
