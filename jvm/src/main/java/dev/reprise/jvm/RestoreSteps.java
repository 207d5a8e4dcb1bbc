package dev.reprise.jvm;

/** The caller's part in the end of a restore. These are called in this order, once the stacks stand again. */
public interface RestoreSteps {
    /** Returns when the rest of the snapshot has been verified. */
    void awaitOthers();

    /** Called on each of the program's threads. */
    void onEachThread();

    /** The snapshot is no longer read. The program runs when this returns. */
    void beforeProgram();

    /** Gets any failure of those steps or between them, and must end the JVM. */
    void giveUp(Throwable failure);
}
