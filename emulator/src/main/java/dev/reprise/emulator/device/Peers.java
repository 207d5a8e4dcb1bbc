package dev.reprise.emulator.device;

import dev.reprise.emulator.base.Result;
import java.util.HashSet;
import java.util.Set;

/** Which contexts reach which others' allocations. Any two devices can be peers. */
public final class Peers {
    private record Pair(Context context, Context peer) {}

    private final Machine machine;
    private final Set<Pair> pairs = new HashSet<>();

    Peers(Machine machine) {
        this.machine = machine;
    }

    public int canAccess(int device, int peer) {
        return machine.devices.check(device) != machine.devices.check(peer) ? 1 : 0;
    }

    public void enable(long peer, int flags) {
        synchronized (machine) {
            Pair pair = pairWith(peer);
            Result.INVALID_VALUE.unless(flags == 0, "the flags must be 0");
            Result.PEER_ACCESS_UNSUPPORTED.unless(
                    pair.context.device != pair.peer.device, "a device is not its own peer");
            Result.PEER_ACCESS_ALREADY_ENABLED.unless(pairs.add(pair), "the contexts are peers already");
            pair.context.device.peers.add(pair.peer);
        }
    }

    public void disable(long peer) {
        synchronized (machine) {
            Result.PEER_ACCESS_NOT_ENABLED.unless(remove(pairWith(peer)), "the contexts are not peers");
        }
    }

    void ended(Context context) {
        for (Pair pair : Set.copyOf(pairs)) {
            if (pair.context == context || pair.peer == context) {
                remove(pair);
            }
        }
    }

    private boolean remove(Pair pair) {
        return pairs.remove(pair) && pair.context.device.peers.remove(pair.peer);
    }

    private Pair pairWith(long peer) {
        return new Pair(machine.contexts.current(), machine.contexts.get(peer));
    }
}
