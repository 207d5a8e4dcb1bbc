package dev.reprise.emulator.device;

import dev.reprise.emulator.base.Result;
import java.util.ArrayList;
import java.util.List;

/** Initialisation and device queries. */
public final class Devices {
    public static final int DRIVER_VERSION = 13000;

    private final Machine machine;
    private final List<Device> all = new ArrayList<>();
    private volatile boolean initialised;

    Devices(Machine machine, int count, long bytes) {
        this.machine = machine;
        for (int ordinal = 0; ordinal < count; ordinal++) {
            all.add(new Device(ordinal, bytes));
        }
    }

    public void init(int flags) {
        Result.INVALID_VALUE.unless(flags == 0, "the flags of cuInit must be 0");
        Result.NO_DEVICE.unless(!all.isEmpty(), "REPRISE_EMULATOR_DEVICES is 0");
        initialised = true;
    }

    public int count() {
        requireInit();
        return all.size();
    }

    /** Returns the ordinal, if there is such a device. */
    public int check(int ordinal) {
        return get(ordinal).ordinal;
    }

    public String name(int ordinal) {
        check(ordinal);
        return "Reprise Emulator";
    }

    public long totalMemory(int ordinal) {
        return get(ordinal).total;
    }

    /** Of the current context's device. */
    public long freeMemory() {
        synchronized (machine) {
            return machine.contexts.current().device.free;
        }
    }

    public int attribute(int attribute, int ordinal) {
        return Hardware.attribute(attribute, check(ordinal));
    }

    Device get(int ordinal) {
        if (ordinal < 0 || ordinal >= count()) {
            throw Result.INVALID_DEVICE.because("there is no device " + ordinal);
        }
        return all.get(ordinal);
    }

    void requireInit() {
        Result.NOT_INITIALIZED.unless(initialised, "cuInit has not been called");
    }
}
