package dev.reprise.jvm;

import dev.reprise.seam.RepriseException;
import java.util.List;

/** The program holds state that a restore could not bring back exactly. */
public final class Refusal extends RepriseException {
    private final List<String> obstacles;

    private Refusal(String message, List<String> obstacles) {
        super(message);
        this.obstacles = List.copyOf(obstacles);
    }

    public static Refusal of(List<String> obstacles) {
        String heading = obstacles.size() == 1 ? "" : "There are " + obstacles.size() + " obstacles.\n  ";
        return new Refusal(heading + String.join("\n  ", obstacles), obstacles);
    }

    public List<String> obstacles() {
        return obstacles;
    }

    public static void ifAny(List<String> obstacles) {
        if (!obstacles.isEmpty()) {
            throw of(obstacles);
        }
    }
}
