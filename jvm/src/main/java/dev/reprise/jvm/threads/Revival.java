package dev.reprise.jvm.threads;

import static dev.reprise.jvm.vm.Internals.UNSAFE;

import dev.reprise.jvm.stack.Halt;
import dev.reprise.jvm.stack.Resumer;
import dev.reprise.jvm.stack.Resumer.Frame;
import dev.reprise.seam.RepriseException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Semaphore;

/** Brings the saved threads back, one at a time, and holds each where it was until all are there. */
public final class Revival {
    private static final long LIFE_CHECK_MILLIS = 20;

    private record Member(Gate gate, List<Frame> frames, SavedThread.Flags flags) {}

    private final ProgramThreads threads;
    private final Resumer resumer;
    private final List<Member> members = new ArrayList<>();
    private final Semaphore mainMayGo = new Semaphore(0);

    public Revival(ProgramThreads threads, Resumer resumer) {
        this.threads = threads;
        this.resumer = resumer;
    }

    /** In the order of {@link Cut#make}. */
    public void add(Thread thread, List<Frame> frames, SavedThread.Flags flags) {
        members.add(new Member(threads.adopt(thread), frames, flags));
    }

    /** For the main thread, which the JVM starts. */
    public void awaitMainsTurn() {
        mainMayGo.acquireUninterruptibly();
    }

    public void rebuild() throws InterruptedException {
        for (Member member : members) {
            Gate gate = member.gate();
            resumer.expect(gate.thread, member.frames(), () -> arrive(gate, member.flags()));
            if (gate.thread == threads.main()) {
                mainMayGo.release();
            } else {
                ThreadInternals.startAgain(gate.thread);
            }
            while (gate.halt() == null && gate.waiter.monitor() == null) {
                if (!threads.awaitArrival(LIFE_CHECK_MILLIS) && !gate.thread.isAlive()) {
                    throw new RepriseException("The stack of the thread \"" + gate.thread.getName()
                            + "\" could not be rebuilt. Please report this, with the exception above.");
                }
            }
        }
        resumer.finish();
    }

    public void runOnEach(Runnable task) throws InterruptedException {
        for (Member member : members) {
            member.gate().call(() -> {
                task.run();
                return true;
            });
        }
    }

    public void letRun() {
        // All are marked first, since any may look at the others.
        for (Member member : members) {
            if (member.flags().isInterrupted() && !member.flags().isWaiting()) {
                ThreadInternals.interrupt(member.gate().thread);
            }
        }
        for (Member member : members) {
            member.gate().waiter.thaw();
            member.gate().release();
        }
    }

    private static void arrive(Gate gate, SavedThread.Flags flags) {
        if (flags.hasPermit()) {
            gate.hasPermit = true;
            UNSAFE.unpark(gate.thread);
        }
        if (flags.isWaiting()) {
            gate.waiter.freezeNext(flags.isWaitOver(), flags.isInterrupted());
        } else {
            gate.stay(Halt.RUNNING);
        }
    }
}
