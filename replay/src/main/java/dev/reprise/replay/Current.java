package dev.reprise.replay;

import dev.reprise.cuda.Driver;

/** Makes a context current on this thread until closed. */
public final class Current implements AutoCloseable {
    private final Driver driver;

    /** @param context a real handle */
    public Current(Driver driver, long context) {
        this.driver = driver;
        driver.ctxPushCurrent(context);
    }

    @Override
    public void close() {
        driver.ctxPopCurrent();
    }
}
