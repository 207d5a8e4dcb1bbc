package dev.reprise.agent;

import static org.junit.jupiter.api.Assertions.assertEquals;

import org.junit.jupiter.api.Test;

class ProgressBarTest {
    @Test
    void showsTheShareAndTheFigures() {
        assertEquals(
                "reprise: restoring [##########                    ] 5.0 GiB of 15.0 GiB",
                ProgressBar.line(5L << 30, 15L << 30));
    }
}
