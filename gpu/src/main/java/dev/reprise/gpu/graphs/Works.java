package dev.reprise.gpu.graphs;

import dev.reprise.cuda.DriverException;
import dev.reprise.cuda.NodeParams;
import dev.reprise.gpu.CudaState;
import dev.reprise.gpu.host.HostMemory;
import dev.reprise.replay.Current;
import dev.reprise.replay.Entry;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Makes each node's {@link Work}, and judges whether it could be rebuilt. Guarded by the state's monitor. */
final class Works {
    private static final int MEM_ALLOC = 10;
    private static final int MEM_FREE = 11;
    private static final int BATCH_MEM_OP = 12;

    private final CudaState state;
    private final Map<Long, Work.Use> uses = new HashMap<>();

    Works(CudaState state) {
        this.state = state;
    }

    /** Reads a real node now, since the driver may not be able to once its function or memory is gone. */
    Work read(long node, long context) {
        try {
            return of(Work.translated(state.driver().graphs().nodeGetParams(node), state.handles::stable), context);
        } catch (DriverException e) {
            return Work.flawed("a node that Reprise cannot read (" + e.getMessage() + ")");
        }
    }

    /** @param context 0 if it is not known */
    Work of(NodeParams params, long context) {
        String flaw = flawOf(params);
        if (flaw != null) {
            return Work.flawed(flaw);
        }
        long[] words = params.words();
        if (params.type() == NodeParams.RECORD) {
            state.graphs.events().mayBeRecordedByGraph(words[0]);
        }
        long where = contextOf(params, context);
        List<Work.Use> used = new ArrayList<>(2);
        if (where != 0) {
            used.add(use(where));
        }
        for (int index : Work.handleWords(params)) {
            used.add(use(words[index]));
        }
        boolean isHost = params.type() == NodeParams.HOST;
        return new Work(
                params, where, used, isHost ? state.graphs.hostFunctions().withId(words[0]) : null, null);
    }

    void ended(long handle) {
        Work.Use use = uses.remove(handle);
        if (use != null) {
            use.hasEnded = true;
        }
    }

    /** What in it cannot be rebuilt now, if anything. It makes no call that would invalidate a capture. */
    @Nullable
    String obstacle(Work work) {
        for (Work.Use use : work.uses) {
            if (use.hasEnded) {
                return "a node whose context, module, event or array has been destroyed";
            }
        }
        for (long address : Work.addresses(work.params)) {
            if (!exists(address, work.context)) {
                return state.arena().contextAt(address) != 0 || HostMemory.isServed(address)
                        ? "a copy or memset of memory that has been freed"
                        : "a copy of pageable host memory, where pinned memory would do";
            }
        }
        return work.flaw;
    }

    private boolean exists(long address, long context) {
        if (state.arena().contextAt(address) != 0) {
            return state.arena().find(address) != null;
        }
        if (HostMemory.isServed(address)) {
            return state.host.find(address) != null;
        }
        try (Current current = state.enter(context)) {
            return state.driver().graphs().knowsAddress(address);
        } catch (DriverException contextIsGone) {
            return false;
        }
    }

    private @Nullable String flawOf(NodeParams params) {
        return switch (params.type()) {
            case NodeParams.KERNEL ->
                state.log.resource(params.words()[0]) instanceof Entry.Function
                        ? null
                        : "a kernel that is not from one of the program's modules, such as a library's own";
            case NodeParams.HOST -> params.words()[0] != 0 ? null : "a library's own host function";
            case NodeParams.WAIT, NodeParams.RECORD ->
                state.log.resource(params.words()[0]) instanceof Entry.Event ? null : "a library's own event";
            case NodeParams.MEMCPY, NodeParams.MEMSET, NodeParams.CHILD, NodeParams.EMPTY -> null;
            case MEM_ALLOC, MEM_FREE -> "a memory node, from a captured cuMemAllocAsync or cuMemFreeAsync";
            case BATCH_MEM_OP -> "a captured cuStreamWaitValue or cuStreamWriteValue";
            default -> "a node of type " + params.type();
        };
    }

    private long contextOf(NodeParams params, long given) {
        if (params.type() == NodeParams.MEMCPY || params.type() == NodeParams.MEMSET) {
            long context = given;
            for (long address : Work.addresses(params)) {
                context = context != 0 ? context : state.arena().contextAt(address);
            }
            return context != 0 ? context : state.currentContext();
        }
        Entry.Resource owner = Work.handleWords(params).length == 0 ? null : state.log.resource(params.words()[0]);
        while (owner != null && !(owner instanceof Entry.Context)) {
            owner = state.log.resource(owner.owner());
        }
        return owner == null ? 0 : owner.handle();
    }

    private Work.Use use(long handle) {
        return uses.computeIfAbsent(handle, unused -> new Work.Use());
    }
}
