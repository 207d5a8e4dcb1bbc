package dev.reprise.emulator.isa;

import dev.reprise.emulator.ptx.Space;
import dev.reprise.emulator.ptx.Type;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The parts of an instruction's name after its opcode. Decoding takes each that it understands. */
final class Modifiers {
    private final List<String> left;

    Modifiers(List<String> words) {
        left = new ArrayList<>(words);
    }

    boolean take(String word) {
        return left.remove(word);
    }

    /** Takes the first of these that is present, or returns the empty string. */
    String oneOf(String... words) {
        for (String word : words) {
            if (take(word)) {
                return word;
            }
        }
        return "";
    }

    /** Takes every modifier that starts with one of these. Returns whether there was any. */
    boolean ignore(String... prefixes) {
        boolean found = false;
        for (String prefix : prefixes) {
            found |= left.removeIf(word -> word.startsWith(prefix));
        }
        return found;
    }

    @Nullable
    Type takeType() {
        for (String word : left) {
            if (Type.named(word) != null) {
                take(word);
                return Type.named(word);
            }
        }
        return null;
    }

    Space takeSpace() {
        for (String word : left) {
            Space space = Space.named(word);
            if (space != null) {
                take(word);
                return space;
            }
        }
        return Space.GENERIC;
    }

    boolean allTaken() {
        return left.isEmpty();
    }
}
