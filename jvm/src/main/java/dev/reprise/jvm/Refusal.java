package dev.reprise.jvm;

import dev.reprise.seam.RepriseException;
import java.util.List;

/** The program holds state that a restore could not bring back exactly. */
public final class Refusal extends RepriseException {
    private Refusal(String message) {
        super(message);
    }

    public static void ifAny(List<String> obstacles) {
        if (obstacles.size() == 1) {
            throw new Refusal(obstacles.get(0));
        } else if (!obstacles.isEmpty()) {
            throw new Refusal("There are " + obstacles.size() + " obstacles.\n  " + String.join("\n  ", obstacles));
        }
    }
}
