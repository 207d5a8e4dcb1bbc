package dev.reprise.agent;

import dev.reprise.seam.RepriseException;
import jdk.internal.misc.Signal;

/** Turns USR1 and TERM into requests. */
final class Signals implements Signal.Handler {
    private static final String TERM = "TERM";

    private final Requests requests;

    private Signals(Requests requests) {
        this.requests = requests;
    }

    static void handle(Requests requests) {
        try {
            Signal.handle(new Signal("USR1"), new Signals(requests));
            Signal.handle(new Signal(TERM), new Signals(requests));
        } catch (IllegalArgumentException e) {
            throw new RepriseException("This JVM does not let Reprise handle USR1 and TERM. Remove -Xrs.", e);
        }
    }

    @Override
    public void handle(Signal signal) {
        if (signal.getName().equals(TERM)) {
            requests.terminate();
        } else {
            requests.add(outcome -> {});
        }
    }
}
