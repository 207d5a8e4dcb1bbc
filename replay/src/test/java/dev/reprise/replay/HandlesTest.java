package dev.reprise.replay;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNotEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;

class HandlesTest {
    private final Handles handles = new Handles();

    @Test
    void aNewHandleKeepsTheDriversValue() {
        assertEquals(0x1000, handles.stable(0x1000));
        assertEquals(0x1000, handles.real(0x1000));
        assertTrue(handles.isIdentity());
    }

    @Test
    void aNewHandleWhoseValueIsTakenGetsAnother() {
        handles.bind(0x1000, 0x2000);

        long stable = handles.stable(0x1000);

        assertNotEquals(0x1000, stable);
        assertEquals(0x1000, handles.real(stable));
        assertEquals(stable, handles.stable(0x1000));
        assertEquals(0x1000, handles.stable(0x2000));
    }

    @Test
    void bothValuesOfADestroyedHandleAreFreeAgain() {
        handles.bind(0x1000, 0x2000);
        handles.remove(0x1000);
        assertEquals(0x1000, handles.stable(0x1000));
        assertEquals(0x2000, handles.stable(0x2000));
    }

    @Test
    void aHandleTranslatesWhileOthersComeAndGo() {
        handles.bind(16, -16);
        CompletableFuture<Void> churn = CompletableFuture.runAsync(() -> {
            for (long i = 2; i < 100_000; i++) {
                handles.bind(i * 16, -i * 16);
                if (i % 2 == 1) {
                    handles.remove(i * 16);
                }
            }
        });
        while (!churn.isDone()) {
            assertEquals(-16, handles.real(16));
        }
        churn.join();
        for (long i = 2; i < 100_000; i++) {
            assertEquals(i % 2 == 1 ? i * 16 : -i * 16, handles.real(i * 16));
        }
    }
}
