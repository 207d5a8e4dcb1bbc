package dev.reprise.levels.send;

import dev.reprise.levels.Level;
import dev.reprise.levels.format.Edition;
import dev.reprise.levels.shelf.Shelf;
import dev.reprise.seam.RepriseException;
import java.io.IOException;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The thread that keeps one folder of one level up to date. Whatever befalls it, no other level waits. */
final class Sender implements Runnable {
    private static final Duration IDLE_POLL = Duration.ofMillis(250);
    private static final Duration DRAFT_POLL = Duration.ofMillis(20);

    private static final int FULL_RESTS = 5;

    private final Route route;
    private final Timetable timetable;
    private final Outbox outbox;
    private final Reports reports;
    private final Retention retention;

    private volatile long oldestNumber;
    private volatile boolean hasFullNode;

    /** Begun for a draft, and ended for its snapshot. */
    private @Nullable Shipment shipment;

    private long shipmentAt;
    private @Nullable Path failedDraft;

    Sender(Route route, Outbox outbox, Reports reports) {
        this.route = route;
        timetable = new Timetable(route.level().policy(), route.level().isNear());
        this.outbox = outbox;
        this.reports = reports;
        retention = new Retention(route);
    }

    Level level() {
        return route.level();
    }

    /** Of the editions on the level; 0 while that is not known. */
    long oldestNumber() {
        return oldestNumber;
    }

    /** Whether the last try failed for lack of room. */
    boolean isFull() {
        return hasFullNode && !timetable.hasLastTried();
    }

    /** Snapshots up to this number can no longer be restored, so a level that has no later one is due. */
    void outdate(long number) {
        timetable.outdate(number);
    }

    boolean hasNewest() {
        return timetable.has(outbox.state().newest());
    }

    boolean isSettled() {
        return timetable.isSettled(outbox.state());
    }

    /** Says at the start, and not at the first checkpoint, that a shelf cannot be reached. */
    void probe() {
        try (Shipment probe = new Shipment(route)) {
            reports.troubles(null, probe.nodes, null);
        } catch (IOException | RuntimeException e) {
            reports.troubles(null, List.of(), why(e));
        }
    }

    @Override
    public void run() {
        try {
            while (!Thread.interrupted()) {
                Outbox.State state = outbox.state();
                Parcel newest = state.newest();
                Path draft = state.draft();
                if (newest != null && timetable.isNewestDue(state)) {
                    copy(newest, state);
                } else if (draft != null && !draft.equals(failedDraft) && timetable.isDraftDue(state)) {
                    sendAhead(draft);
                    outbox.await(state, DRAFT_POLL);
                } else {
                    endShipment();
                    outbox.await(state, IDLE_POLL);
                }
            }
        } catch (InterruptedException closed) {
            // It ends.
        }
        endShipment();
    }

    /** Its failures show again when the snapshot is copied. */
    private void sendAhead(Path draft) {
        try {
            Parcel written = outbox.soFar(draft);
            try {
                if (!written.items.isEmpty()) {
                    // After the commit it must turn to the snapshot, or a slow level would skip what it has half of.
                    shipment().send(written, () -> draft.equals(outbox.state().draft()));
                }
            } finally {
                outbox.giveBack(written);
            }
        } catch (NoSuchFileException committedOrCompacted) {
            // The next look tells which.
        } catch (IOException | RuntimeException e) {
            failedDraft = draft;
        }
    }

    private void copy(Parcel parcel, Outbox.State state) {
        if (!outbox.borrow(parcel)) {
            return;
        }
        boolean isWell = false;
        long start = System.nanoTime();
        try {
            isWell = ship(parcel);
        } catch (IOException | RuntimeException | OutOfMemoryError e) {
            reports.troubles(
                    parcel.edition,
                    List.of(),
                    parcel.isClosed()
                            ? "the store needed its room first. Give the store more room, or take snapshots less often."
                            : why(e));
        } finally {
            endShipment();
            outbox.giveBack(parcel);
        }
        // Each try on a full level sends what fits, in vain.
        timetable.tried(state, isWell, hasFullNode ? FULL_RESTS * (System.nanoTime() - start) : 0);
    }

    /** Returns whether every node has it. */
    private boolean ship(Parcel parcel) throws IOException {
        Shipment current = shipment();
        current.send(parcel, () -> true);
        boolean isRepeat = timetable.has(parcel);
        boolean isCommitted = current.commit(parcel, isRepeat);
        if (makeRoom(current, parcel)) {
            endShipment();
            return ship(parcel);
        }
        List<Node> full = current.nodes.stream().filter(Node::isFull).toList();
        hasFullNode = !full.isEmpty();
        for (Node node : full) {
            // What it got of this edition would only keep others out.
            retention.prune(node, parcel.edition, Set.of(), 1);
        }
        if (isCommitted) {
            if (!isRepeat || current.sentBytes() > 0) {
                reports.copied(parcel.edition, current, System.nanoTime() - shipmentAt);
            }
            timetable.copied(parcel, shipmentAt);
            retention.committed(parcel);
            current.onEach(node -> retention.prune(
                    node, parcel.edition, parcel.ids(), level().policy().keep() - 1));
            oldestNumber = retention.held(current.nodes).stream()
                    .mapToLong(Edition::number)
                    .min()
                    .orElse(0);
        }
        reports.troubles(parcel.edition, current.nodes, null);
        return isCommitted && current.isWhole();
    }

    /** A full node gives up all but the last edition that it has. Returns whether that freed anything. */
    private boolean makeRoom(Shipment failed, Parcel parcel) throws IOException {
        boolean hasMadeRoom = false;
        for (Node node : failed.nodes) {
            if (node.isFull()) {
                hasMadeRoom |= retention.prune(node, parcel.edition, parcel.ids(), 1);
            }
        }
        return hasMadeRoom;
    }

    private Shipment shipment() throws IOException {
        if (shipment == null) {
            shipmentAt = System.nanoTime();
            shipment = new Shipment(route);
        }
        return shipment;
    }

    private void endShipment() {
        if (shipment != null) {
            shipment.close();
            shipment = null;
        }
    }

    private static String why(Throwable failure) {
        return failure instanceof IOException io
                ? Shelf.why(io) + "."
                : failure instanceof RepriseException
                        ? String.valueOf(failure.getMessage())
                        : failure + ". Please report this.";
    }
}
