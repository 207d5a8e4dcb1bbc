package dev.reprise.gpu.memory;

import dev.reprise.cuda.Driver;
import dev.reprise.replay.Current;
import java.nio.ByteBuffer;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.Map;

/** Keeps each staging buffer pinned while any port uses it. A buffer belongs to one thread. */
final class Pins {
    private final Driver driver;
    private final Map<ByteBuffer, Pin> pins = Collections.synchronizedMap(new IdentityHashMap<>());

    Pins(Driver driver) {
        this.driver = driver;
    }

    /** One buffer's registration, to be released once for each time it was acquired. */
    final class Pin {
        private final ByteBuffer buffer;
        private final long context;
        private int users;

        private Pin(ByteBuffer buffer, long context) {
            this.buffer = buffer;
            this.context = context;
        }

        void release() {
            if (--users == 0) {
                pins.remove(buffer);
                try (Current current = new Current(driver, context)) {
                    driver.memHostUnregister(buffer);
                }
            }
        }
    }

    /** @param context the real handle of the current context */
    Pin acquire(ByteBuffer buffer, long context) {
        Pin pin = pins.get(buffer);
        if (pin == null) {
            driver.memHostRegister(buffer);
            pin = new Pin(buffer, context);
            pins.put(buffer, pin);
        }
        pin.users++;
        return pin;
    }
}
