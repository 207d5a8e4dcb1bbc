package dev.reprise.gpu.graphs;

import dev.reprise.cuda.DriverException;
import dev.reprise.gpu.CudaState;
import dev.reprise.gpu.jcuda.Call;
import dev.reprise.gpu.jcuda.Fields;
import dev.reprise.gpu.jcuda.NativeObjects;
import org.jspecify.annotations.Nullable;

/** Follows the calls that make and change graphs. What a node does is read back from the driver. */
final class GraphCalls {
    /** The index of the parameters among the arguments of a call that adds a node. A context may follow. */
    private static final int PARAMS = 4;

    private GraphCalls() {}

    static void create(CudaState state, Call call) {
        long graph = call.create();
        if (graph != 0) {
            synchronized (state) {
                state.graphs.model().add(graph, 0);
            }
        }
    }

    static void destroy(CudaState state, Call call) {
        synchronized (state) {
            if (state.destroy(call)) {
                state.graphs.model().remove(call.handleAt(0));
            }
        }
    }

    static void cloneGraph(CudaState state, Call call) {
        long source = call.handleAt(1);
        long clone = call.create();
        if (clone != 0) {
            synchronized (state) {
                Model model = state.graphs.model();
                model.cloned(model.graph(source), model.add(clone, 0));
            }
        }
    }

    /** The driver does not know that a rebuilt graph is a clone. */
    static void findInClone(CudaState state, Call call) {
        if (!state.handles.isIdentity() && call.optional(0) != null) {
            synchronized (state) {
                Node original = state.graphs.model().node(call.handleAt(1));
                Graph clone = state.graphs.model().graph(call.handleAt(2));
                for (int i = 0; original != null && clone != null && i < clone.nodes.size(); i++) {
                    if (clone.nodes.get(i).origin == original.serial) {
                        NativeObjects.set(call.argument(0), clone.nodes.get(i).handle);
                        call.answer(0);
                        return;
                    }
                }
            }
        }
        call.proceed();
    }

    static void addNode(CudaState state, Call call) {
        if (call.proceed()) {
            added(state, call);
        }
    }

    static void addChildNode(CudaState state, Call call) {
        if (call.proceed()) {
            synchronized (state) {
                added(state, call);
                Model model = state.graphs.model();
                Node node = model.node(call.handleAt(0));
                model.cloned(model.graph(call.handleAt(PARAMS)), node == null ? null : node.child);
            }
        }
    }

    static void addHostNode(CudaState state, Call call) {
        if (proceedWith(state, call, withBlankHost(call, arguments(call)))) {
            setHostFunction(state, call);
            added(state, call);
        }
    }

    static void setHostNode(CudaState state, Call call) {
        if (proceedWith(state, call, withBlankHost(call, arguments(call)))) {
            setHostFunction(state, call);
            reread(state, call.handleAt(0));
        }
    }

    static void setNode(CudaState state, Call call) {
        if (call.proceed()) {
            reread(state, call.handleAt(0));
        }
    }

    static void copyAttributes(CudaState state, Call call) {
        if (call.proceed()) {
            reread(state, call.handleAt(0));
            reread(state, call.handleAt(1));
        }
    }

    static void destroyNode(CudaState state, Call call) {
        synchronized (state) {
            if (call.proceed()) {
                state.graphs.model().removeNode(call.handleAt(0));
            }
        }
    }

    static @Nullable Object[] arguments(Call call) {
        @Nullable Object[] arguments = new Object[call.arity()];
        for (int i = 0; i < arguments.length; i++) {
            arguments[i] = call.optional(i);
        }
        return arguments;
    }

    /** As {@link Call#proceed}, with other arguments. */
    static boolean proceedWith(CudaState state, Call call, @Nullable Object[] arguments) {
        Call changed = state.call(call.owner(), call.name(), arguments);
        boolean succeeded = changed.proceed();
        call.report(changed.result());
        return succeeded;
    }

    /** JCuda checks the call, but must not get the function, which it would hold for ever. */
    static @Nullable Object[] withBlankHost(Call call, @Nullable Object[] arguments) {
        if (arguments[arguments.length - 1] != null) {
            arguments[arguments.length - 1] = Fields.create(call.owner(), "jcuda.driver.CUDA_HOST_NODE_PARAMS");
        }
        return arguments;
    }

    /** The one in a call's last argument. */
    static HostFunctions.Function hostFunction(CudaState state, Call call) {
        Object params = call.argument(call.arity() - 1);
        Class<?> type = Fields.load(call.owner(), "jcuda.driver.CUhostFn");
        return state.graphs.hostFunctions().add(type, Fields.read(params, "fn"), Fields.read(params, "userData"));
    }

    private static void setHostFunction(CudaState state, Call call) {
        try {
            state.driver()
                    .graphs()
                    .hostNodeSetParams(state.handles.real(call.handleAt(0)), hostFunction(state, call).id);
        } catch (DriverException e) {
            call.answer(e.code());
        }
    }

    private static void added(CudaState state, Call call) {
        synchronized (state) {
            Graph graph = state.graphs.model().graph(call.handleAt(1));
            if (graph != null) {
                long context = call.arity() > PARAMS + 1 ? call.handleAt(PARAMS + 1) : 0;
                state.graphs.model().addNode(graph, call.handleAt(0), context);
            }
        }
    }

    private static void reread(CudaState state, long handle) {
        synchronized (state) {
            Model model = state.graphs.model();
            Node node = model.node(handle);
            if (node != null) {
                node.work = model.works.read(state.handles.real(handle), node.work.context);
            }
        }
    }
}
