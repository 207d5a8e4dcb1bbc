package dev.reprise.jvm.code;

/** Moves the frames of a {@code StackMapTable} attribute along with their instructions. */
final class FrameSplicer {
    // The kinds of frame. The first two have their distance from the frame before in the same byte.
    private static final int SAME = 0;
    private static final int ONE_ON_STACK = 64;
    private static final int RESERVED = 128;
    private static final int ONE_ON_STACK_EXTENDED = 247;
    private static final int SAME_EXTENDED = 251;
    private static final int FULL = 255;

    // The kinds of type that have an operand.
    private static final int OBJECT = 7;
    private static final int UNINITIALISED = 8;

    private final RawClass type;
    private final Splice out;
    private final int[] moved;
    private int index = -1;
    private int newIndex = -1;

    /** {@code moved} has the new bytecode index for each old one. */
    FrameSplicer(RawClass type, Splice out, int[] moved) {
        this.type = type;
        this.out = out;
        this.moved = moved;
    }

    void move(int table) {
        int at = table + 2;
        for (int frames = type.u2(table); frames > 0; frames--) {
            int kind = type.bytes[at] & 0xFF;
            at = kind < RESERVED ? moveCompact(at, kind) : moveExtended(at, kind);
        }
    }

    private int moveCompact(int at, int kind) {
        boolean isSame = kind < ONE_ON_STACK;
        int base = isSame ? SAME : ONE_ON_STACK;
        int distance = advance(kind - base);
        if (distance < ONE_ON_STACK) {
            out.set1(at, base + distance);
        } else {
            out.set1(at, isSame ? SAME_EXTENDED : ONE_ON_STACK_EXTENDED);
            out.seek(at + 1);
            out.put2(distance);
        }
        return moveTypes(at + 1, isSame ? 0 : 1);
    }

    private int moveExtended(int at, int kind) {
        out.set2(at + 1, advance(type.u2(at + 1)));
        if (kind == FULL) {
            int stack = moveTypes(at + 5, type.u2(at + 3));
            return moveTypes(stack + 2, type.u2(stack));
        }
        // The kinds above SAME_EXTENDED add that many locals, and those below drop some.
        return moveTypes(at + 3, kind == ONE_ON_STACK_EXTENDED ? 1 : Math.max(0, kind - SAME_EXTENDED));
    }

    /** Returns the next frame's new distance. */
    private int advance(int distance) {
        int before = newIndex;
        index += distance + 1;
        newIndex = moved[index];
        return newIndex - before - 1;
    }

    /** Returns where they end. An uninitialised object is named by the index of its {@code new}. */
    private int moveTypes(int first, int count) {
        int at = first;
        for (int i = 0; i < count; i++) {
            int kind = type.bytes[at];
            if (kind == UNINITIALISED) {
                out.set2(at + 1, moved[type.u2(at + 1)]);
            }
            at += kind == OBJECT || kind == UNINITIALISED ? 3 : 1;
        }
        return at;
    }
}
