package dev.reprise.emulator.device;

import dev.reprise.emulator.base.Result;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;

/** What the runtime API adds to the driver's: a device and a last error for each thread, and implicit contexts. */
public final class RuntimeApi {
    private final Machine machine;
    private final Set<Integer> retained = new HashSet<>();
    private final Map<Long, Integer> devices = new HashMap<>();
    private final Map<Long, Integer> errors = new HashMap<>();

    RuntimeApi(Machine machine) {
        this.machine = machine;
    }

    /** Begins each call that needs a context: uses the thread's own, or else its device's primary one. */
    public static void enter() {
        Machine machine = Machine.machine();
        synchronized (machine) {
            int device = machine.runtime.device();
            long current = machine.contexts.currentHandle();
            if (current == 0 || current == machine.contexts.primaryHandle(device)) {
                machine.contexts.setCurrent(machine.runtime.start(device));
            }
        }
    }

    /** Ends each call that fails, and returns its code. */
    public static int fail(int code) {
        Machine machine = Machine.machine();
        synchronized (machine) {
            if (code != Result.NOT_READY.code) {
                machine.runtime.errors.put(Contexts.thread(), code);
            }
            return code;
        }
    }

    public int lastError(boolean clears) {
        synchronized (machine) {
            Integer error = clears ? errors.remove(Contexts.thread()) : errors.get(Contexts.thread());
            return error == null ? 0 : error;
        }
    }

    public int device() {
        synchronized (machine) {
            machine.devices.init(0);
            return machine.contexts.currentHandle() != 0
                    ? machine.contexts.deviceOfTop()
                    : devices.getOrDefault(Contexts.thread(), 0);
        }
    }

    public void prefer(int device) {
        synchronized (machine) {
            machine.devices.init(0);
            devices.put(Contexts.thread(), machine.devices.check(device));
        }
    }

    /** Returns the device's primary context, which is then active. */
    public long start(int device) {
        synchronized (machine) {
            machine.devices.init(0);
            long context = machine.contexts.retainPrimary(device);
            if (!retained.add(device)) {
                machine.contexts.releasePrimary(device);
            }
            return context;
        }
    }
}
