package dev.reprise.programs;

import org.apache.logging.log4j.LogManager;
import org.apache.logging.log4j.ThreadContext;
import org.slf4j.LoggerFactory;
import org.slf4j.MDC;

/** Logs through the library that its argument names. */
public final class LibraryLogging {
    private LibraryLogging() {}

    public static void main(String[] args) {
        boolean isLogback = args[0].equals("logback");
        if (isLogback) {
            MDC.put("job", "solver");
        } else {
            ThreadContext.put("job", "solver");
        }
        for (int step = 0; step < 4; step++) {
            if (isLogback) {
                LoggerFactory.getLogger("step" + step).info("step {}", step);
                LoggerFactory.getLogger("quiet").debug("hidden");
            } else {
                LogManager.getLogger("step" + step).info("step {}", step);
                LogManager.getLogger("quiet").debug("hidden");
            }
            Steps.print("logged");
        }
    }
}
