package dev.reprise.programs;

import java.io.IOException;
import java.util.logging.FileHandler;
import java.util.logging.Formatter;
import java.util.logging.Level;
import java.util.logging.LogManager;
import java.util.logging.LogRecord;
import java.util.logging.Logger;
import java.util.logging.MemoryHandler;
import java.util.logging.StreamHandler;

/** Logs through {@code java.util.logging} to standard output and, if its argument says so, to rotating files. */
public final class JdkLogging {
    static final Logger LOG = Logger.getLogger("job.solver");
    static final System.Logger SYSTEM = System.getLogger("job.system");
    static final Level NOTICE = new Level("NOTICE", 850) {};

    static final class Numbered extends Formatter {
        private int count;

        @Override
        public String format(LogRecord entry) {
            return "#" + ++count + " " + entry.getSequenceNumber() + " " + entry.getLoggerName() + " "
                    + entry.getLevel() + " " + formatMessage(entry) + "\n";
        }
    }

    /** Its constructor must not run again. */
    public static final class Manager extends LogManager {
        public Manager() {
            System.out.println("a manager of the program's own");
        }
    }

    private JdkLogging() {}

    public static void main(String[] args) throws IOException {
        System.setErr(System.out);
        Logger.getLogger("").getHandlers()[0].setFormatter(new Numbered());
        Logger.getLogger("").getHandlers()[0].setLevel(Level.FINE);
        LOG.setLevel(Level.FINE);
        LOG.setFilter(entry -> !entry.getMessage().equals("secret"));
        // It holds its records until one is severe, and its target writes only when the JVM's end closes it.
        Logger.getGlobal()
                .addHandler(new MemoryHandler(new StreamHandler(System.out, new Numbered()), 9, Level.SEVERE));
        if (args.length > 0) {
            LOG.addHandler(new FileHandler("rotating-%g-%u.log", 100, 3));
            LOG.getHandlers()[0].setFormatter(new Numbered());
        }
        for (int step = 0; step < 4; step++) {
            LOG.log(Level.FINE, "step {0}", step);
            LOG.finer("too fine");
            LOG.info("secret");
            LOG.log(
                    Level.parse("NOTICE"),
                    "same level: " + Level.parse("NOTICE").equals(NOTICE));
            Logger.getLogger("job.solver.child" + step).fine("inherits its level");
            Logger.getLogger("configured.child" + step).config("has its level from the file");
            SYSTEM.log(System.Logger.Level.WARNING, "system");
            Logger.getGlobal().log(step == 3 ? Level.SEVERE : Level.INFO, "global");
            Steps.print(Logger.getLogger("job.solver").equals(LOG));
        }
        if (args.length > 0) {
            new FileHandler("rotating-%g-%u.log", 100, 3).close();
        }
    }
}
