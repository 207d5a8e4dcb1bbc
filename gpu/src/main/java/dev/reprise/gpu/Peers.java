package dev.reprise.gpu;

import dev.reprise.cuda.DriverException;
import dev.reprise.gpu.jcuda.Call;
import dev.reprise.replay.Current;
import dev.reprise.seam.RepriseException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Which contexts can reach which others' memory. Guarded by the state's monitor. */
final class Peers implements Part {
    private final CudaState state;

    /** Each is a context, then the peer whose memory it reaches. */
    private final List<long[]> pairs = new ArrayList<>();

    Peers(CudaState state) {
        this.state = state;
    }

    static void enable(CudaState state, Call call) {
        if (call.proceed()) {
            synchronized (state) {
                state.peers.add(new long[] {state.contextOf(call), peerOf(state, call)});
            }
        }
    }

    static void disable(CudaState state, Call call) {
        if (call.proceed()) {
            synchronized (state) {
                long context = state.contextOf(call);
                long peer = peerOf(state, call);
                state.peers.pairs.removeIf(pair -> pair[0] == context && pair[1] == peer);
            }
        }
    }

    @Override
    public String name() {
        return "peers";
    }

    @Override
    public void ended(long handle) {
        pairs.removeIf(pair -> pair[0] == handle || pair[1] == handle);
    }

    @Override
    public @Nullable Object objects() {
        synchronized (state) {
            return pairs.isEmpty() ? null : pairs.toArray(new long[0][]);
        }
    }

    @Override
    public void resume(Object objects) {
        for (long[] pair : (long[][]) objects) {
            try (Current current = state.enter(pair[0])) {
                state.driver().ctxEnablePeerAccess(state.handles.real(pair[1]));
                add(pair);
            } catch (DriverException e) {
                throw new RepriseException(
                        "The program's GPU " + state.deviceOf(pair[0]) + " reaches the memory of its GPU "
                                + state.deviceOf(pair[1]) + ", which it cannot here: " + e.getMessage()
                                + ". Choose GPUs that are peers with CUDA_VISIBLE_DEVICES.",
                        e);
            }
        }
    }

    private void add(long[] pair) {
        pairs.add(pair);
        state.arena().share(pair[1], state.deviceOf(pair[0]));
    }

    private static long peerOf(CudaState state, Call call) {
        return call.isDriver() ? call.handleAt(0) : state.primaries.discover(call.intAt(0));
    }
}
