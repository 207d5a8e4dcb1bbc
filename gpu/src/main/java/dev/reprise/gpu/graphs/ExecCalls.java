package dev.reprise.gpu.graphs;

import dev.reprise.cuda.DriverException;
import dev.reprise.cuda.NodeParams;
import dev.reprise.gpu.CudaState;
import dev.reprise.gpu.jcuda.Call;
import dev.reprise.gpu.jcuda.Fields;
import dev.reprise.gpu.jcuda.NativeObjects;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Follows the calls that make and change executable graphs. */
final class ExecCalls {
    private static final String UNPAIRED = "an update from a graph whose nodes or edges were added in another order";

    /** What a successful update does to the model. */
    private interface Update {
        void apply(Exec exec, Node node);
    }

    private ExecCalls() {}

    static void instantiate(CudaState state, Call call) {
        long handle = call.create();
        if (handle != 0) {
            // JCuda 11.8's takes a log instead.
            long flags = call.arity() == 3 ? call.longAt(2) : 0;
            synchronized (state) {
                Model model = state.graphs.model();
                model.add(new Exec(handle, state.currentContext(), flags, model.copy(call.handleAt(1))));
            }
        }
    }

    static void destroy(CudaState state, Call call) {
        synchronized (state) {
            Exec exec = state.destroy(call) ? state.graphs.model().execs.remove(call.handleAt(0)) : null;
            if (exec != null && exec.rebuilt != 0) {
                state.driver().graphs().destroy(exec.rebuilt);
            }
        }
    }

    static void update(CudaState state, Call call) {
        if (call.proceed()) {
            synchronized (state) {
                Model model = state.graphs.model();
                Exec exec = model.execs.get(call.handleAt(0));
                if (exec != null && !exec.graph.update(model.copy(call.handleAt(1)))) {
                    exec.flaw = UNPAIRED;
                }
            }
        }
    }

    static void setParams(CudaState state, Call call) {
        change(state, call, GraphCalls.arguments(call), (exec, node) -> node.work = read(state, call, node.work));
    }

    static void setEvent(CudaState state, Call call) {
        change(state, call, GraphCalls.arguments(call), (exec, node) -> {
            int type = call.name().contains("Record") ? NodeParams.RECORD : NodeParams.WAIT;
            node.work = state.graphs.model().works.of(NodeParams.of(type, call.handleAt(2)), 0);
        });
    }

    static void setChild(CudaState state, Call call) {
        change(state, call, GraphCalls.arguments(call), (exec, node) -> {
            if (node.child == null || !node.child.update(state.graphs.model().copy(call.handleAt(2)))) {
                exec.flaw = UNPAIRED;
            }
        });
    }

    static void setHost(CudaState state, Call call) {
        change(state, call, GraphCalls.withBlankHost(call, GraphCalls.arguments(call)), (exec, node) -> {
            long id = GraphCalls.hostFunction(state, call).id;
            long real = node.rebuilt != 0 ? node.rebuilt : state.handles.real(node.handle);
            try {
                state.driver().graphs().execHostNodeSetParams(state.handles.real(exec.handle), real, id);
                node.work = state.graphs.model().works.of(NodeParams.of(NodeParams.HOST, id), 0);
            } catch (DriverException e) {
                call.answer(e.code());
            }
        });
    }

    /** Makes a call whose first two arguments are an executable graph and a node of its source. */
    private static void change(CudaState state, Call call, @Nullable Object[] arguments, Update update) {
        Exec exec;
        Node node;
        long rebuilt = 0;
        synchronized (state) {
            Model model = state.graphs.model();
            exec = model.execs.get(call.handleAt(0));
            Node source = model.node(call.handleAt(1));
            node = exec == null || source == null ? null : exec.copyOf(source);
            if (node != null && node.rebuilt != 0) {
                rebuilt = state.handles.stable(node.rebuilt);
                arguments[1] = node(call, rebuilt);
            }
        }
        boolean succeeded = GraphCalls.proceedWith(state, call, arguments);
        synchronized (state) {
            state.handles.remove(rebuilt);
            if (succeeded && exec != null && node != null) {
                update.apply(exec, node);
            } else if (succeeded && exec != null) {
                exec.flaw = "an update of a node that is not from the graph that was instantiated";
            }
        }
    }

    /** Adds a node with the call's parameters to a scratch graph, where the driver can read it back. */
    private static Work read(CudaState state, Call call, Work before) {
        String kind = call.name().substring("cuGraphExec".length(), call.name().length() - "SetParams".length());
        Object graph = Fields.create(call.owner(), "jcuda.driver.CUgraph");
        @Nullable
        Object[] arguments = {node(call, 0), graph, null, 0L, call.optional(2), call.optional(call.arity() - 1)};
        Call add = state.call(call.owner(), "cuGraphAdd".concat(kind), Arrays.copyOf(arguments, call.arity() + 2));
        Works works = state.graphs.model().works;
        Work work = state.call(call.owner(), "cuGraphCreate", graph, 0).proceed() && add.proceed()
                ? works.read(state.handles.real(add.handleAt(0)), before.context)
                : Work.flawed("an update by " + call.name() + " that Reprise cannot read");
        state.call(call.owner(), "cuGraphDestroy", graph).proceed();
        if (work.flaw == null) {
            state.handles.remove(add.handleAt(0));
        }
        state.handles.remove(add.handleAt(1));
        if (work.params.type() != NodeParams.KERNEL || before.params.type() != NodeParams.KERNEL) {
            return work;
        }
        // An update leaves the node's attributes as they were.
        long[] words = before.params.words().clone();
        System.arraycopy(work.params.words(), 0, words, 0, NodeParams.ATTRIBUTES);
        return works.of(work.params.with(words), 0);
    }

    static Object node(Call call, long value) {
        Object handle = Fields.create(call.owner(), "jcuda.driver.CUgraphNode");
        NativeObjects.set(handle, value);
        return handle;
    }
}
