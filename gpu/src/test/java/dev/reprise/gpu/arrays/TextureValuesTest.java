package dev.reprise.gpu.arrays;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.reprise.cuda.ArrayDriver;
import dev.reprise.cuda.Driver;
import dev.reprise.cuda.TextureSpec;
import dev.reprise.replay.Handles;
import dev.reprise.seam.RepriseException;
import java.lang.reflect.Proxy;
import java.util.BitSet;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import org.junit.jupiter.api.Test;

/** With a driver that always gives its lowest free value, and keeps 3 and 4 for itself. */
class TextureValuesTest {
    private final BitSet taken = BitSet.valueOf(new long[] {0b11001});

    /** The address that each live object is over. */
    private final Map<Long, Long> live = new HashMap<>();

    @Test
    void eachObjectGetsItsValueAndNoFillerIsLeft() {
        restore(2, 5, 9);

        assertEquals(Map.of(2L, 2 * 512L, 5L, 5 * 512L, 9L, 9 * 512L), live);
    }

    @Test
    void aValueThatTheDriverKeepsIsRefused() {
        RepriseException refusal = assertThrows(RepriseException.class, () -> restore(1, 4));

        assertTrue(String.valueOf(refusal.getMessage()).contains("object 4 "), refusal.getMessage());
    }

    @Test
    void aValueFarBeyondAllOthersIsReached() {
        restore(5000);

        assertEquals(Map.of(5000L, 5000 * 512L), live);
    }

    private void restore(long... values) {
        Map<Long, TextureObject> objects = new HashMap<>();
        for (long value : values) {
            int[] sampler = new int[TextureSpec.SAMPLER_WORDS];
            TextureSpec spec = new TextureSpec(TextureSpec.LINEAR, value * 512, 0x20, 1, 4, 0, 0, sampler, new long[0]);
            objects.put(value, new TextureObject(spec, null));
        }
        TextureValues.create(driver(), new Handles(), objects);
    }

    private Driver driver() {
        Class<?>[] types = {Driver.class, ArrayDriver.class};
        return (Driver) Proxy.newProxyInstance(
                getClass().getClassLoader(), types, (self, method, arguments) -> switch (method.getName()) {
                    case "arrays" -> self;
                    case "objectCreate" -> create((TextureSpec) arguments[0]);
                    case "objectDestroy" -> destroy((Long) arguments[0]);
                    default -> 1L;
                });
    }

    private long create(TextureSpec spec) {
        int value = taken.nextClearBit(0);
        taken.set(value);
        live.put((long) value, spec.source());
        return value;
    }

    private long destroy(long value) {
        taken.clear((int) value);
        return Objects.requireNonNull(live.remove(value));
    }
}
