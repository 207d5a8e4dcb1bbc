package dev.reprise.jvm.threads;

import dev.reprise.seam.Unfinished;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** Says why threads did not stop. */
final class Delays {
    private static final int MOST_THREADS = 5;

    private Delays() {}

    static String explain(
            List<Gate> late, List<Thread> cleaning, Map<Gate, String> unsuitable, Unfinished work, Duration patience) {
        List<String> sentences = new ArrayList<>();
        for (Gate gate : late.stream()
                .distinct()
                .filter(gate -> !work.holds(gate.thread))
                .limit(MOST_THREADS)
                .toList()) {
            String where = unsuitable.get(gate);
            sentences.add("The thread \"" + gate.thread.getName() + "\" is "
                    + (where != null ? where : standing(gate.thread)) + ".");
        }
        for (Thread thread : cleaning) {
            sentences.add("A cleaning action or finaliser is " + standing(thread) + ".");
        }
        String cause = work.cause();
        sentences.add(cause != null ? cause : "Move long work out of there, or allow more time with patience=.");
        return "The program reached no place that it can be resumed from within " + patience.toMillis() / 1000.0
                + " s. " + String.join(" ", sentences);
    }

    /** The innermost frame, and the innermost of the program's own. */
    private static String standing(Thread thread) {
        List<StackTraceElement> stack = new ArrayList<>(List.of(thread.getStackTrace()));
        stack.removeIf(frame -> "reprise".equals(frame.getClassLoaderName())
                || frame.getClassName().startsWith("dev.reprise.hooks."));
        if (stack.isEmpty()) {
            return "starting or ending";
        }
        String what = thread.getState() == Thread.State.BLOCKED
                ? "waiting for a monitor"
                : "busy or holds a monitor that another needs,";
        StackTraceElement own = stack.stream()
                .filter(frame -> frame.getModuleName() == null)
                .findFirst()
                .orElse(stack.get(0));
        return what + " at " + stack.get(0) + (own.equals(stack.get(0)) ? "" : ", called from " + own);
    }
}
