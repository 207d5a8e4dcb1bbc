package dev.reprise.emulator.base;

/** Something that CUDA has and the emulator does not. It is no result code, so that no program can overlook it. */
public final class Lacking extends UnsupportedOperationException {
    private Lacking(String message) {
        super(message);
    }

    public static Lacking feature(String what) {
        return new Lacking("The Reprise emulator lacks " + what + ". Run this program on a GPU instead.");
    }
}
