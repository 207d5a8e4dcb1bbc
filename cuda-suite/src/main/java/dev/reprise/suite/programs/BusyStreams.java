package dev.reprise.suite.programs;

import static dev.reprise.suite.programs.Cuda.digest;
import static dev.reprise.suite.programs.Cuda.download;
import static dev.reprise.suite.programs.Cuda.launch;
import static dev.reprise.suite.programs.Cuda.ok;
import static dev.reprise.suite.programs.Cuda.show;
import static dev.reprise.suite.programs.Nodes.begin;
import static dev.reprise.suite.programs.Nodes.end;
import static dev.reprise.suite.programs.Nodes.instantiate;
import static dev.reprise.suite.programs.Nodes.run;
import static dev.reprise.suite.programs.Nodes.stream;
import static jcuda.driver.JCudaDriver.cuCtxSetCurrent;
import static jcuda.driver.JCudaDriver.cuGraphDestroy;
import static jcuda.driver.JCudaDriver.cuGraphExecDestroy;
import static jcuda.driver.JCudaDriver.cuLaunchHostFunc;
import static jcuda.driver.JCudaDriver.cuStreamQuery;
import static jcuda.driver.JCudaDriver.cuStreamSynchronize;
import static jcuda.driver.JCudaDriver.cuStreamWaitValue32;
import static jcuda.driver.JCudaDriver.cuStreamWriteValue32;

import dev.reprise.suite.Steps;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Executor;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReentrantLock;
import jcuda.driver.CUcontext;
import jcuda.driver.CUdeviceptr;
import jcuda.driver.CUfunction;
import jcuda.driver.CUgraph;
import jcuda.driver.CUgraphExec;
import jcuda.driver.CUhostFn;
import jcuda.driver.CUstream;
import jcuda.driver.CUstreamWaitValue_flags;

/** Threads that capture, queue callbacks or wait for a value in every step. Each checks that no step is lost or repeated. */
public final class BusyStreams {
    private static final int BATCH = 8;

    private static volatile boolean isOver;

    /** One step, which returns whether all is as it should be after it. */
    private interface Step {
        boolean take(int number) throws InterruptedException;
    }

    private BusyStreams() {}

    public static void main(String[] args) throws Exception {
        CUcontext context = Cuda.context();
        CUfunction stir = Cuda.stir();
        ExecutorService helper = Executors.newSingleThreadExecutor();
        helper.submit(() -> cuCtxSetCurrent(context)).get();
        cutWhile(
                "captures",
                context,
                capturing(stir, Runnable::run),
                capturing(stir, Runnable::run),
                capturing(stir, helper));
        helper.shutdown();
        cutWhile("callbacks", context, underLock(), underMonitor());
        cutWhile("waits", context, waitingForValue());
    }

    private static void cutWhile(String name, CUcontext context, Step... steps) throws Exception {
        isOver = false;
        List<Future<Boolean>> results = new ArrayList<>();
        CountDownLatch started = new CountDownLatch(steps.length);
        for (Step step : steps) {
            FutureTask<Boolean> task = new FutureTask<>(() -> {
                ok(cuCtxSetCurrent(context));
                boolean isRight = step.take(1);
                started.countDown();
                for (int number = 2, more = BATCH; more > 0; number++, more -= isOver ? 1 : 0) {
                    isRight &= step.take(number);
                }
                return isRight;
            });
            results.add(task);
            new Thread(task).start();
        }
        started.await();
        Steps.cut();
        isOver = true;
        for (Future<Boolean> result : results) {
            show(name, result.get());
        }
    }

    /** Stirs one buffer by a fresh graph, whose launches the executor makes, and another directly. */
    private static Step capturing(CUfunction stir, Executor launcher) {
        CUstream stream = stream();
        CUdeviceptr byGraph = Nodes.values();
        CUdeviceptr direct = Nodes.values();
        return number -> {
            begin(stream);
            for (int i = 0; i < BATCH; i++) {
                CompletableFuture.runAsync(() -> launch(stir, Nodes.COUNT, stream, byGraph, number), launcher)
                        .join();
            }
            CUgraph graph = end(stream);
            CUgraphExec exec = instantiate(graph);
            for (int i = 0; i < BATCH; i++) {
                launch(stir, Nodes.COUNT, stream, direct, number);
            }
            run(exec, stream);
            ok(cuGraphExecDestroy(exec));
            ok(cuGraphDestroy(graph));
            return digest(byGraph, Nodes.COUNT).equals(digest(direct, Nodes.COUNT));
        };
    }

    private static Step underLock() {
        CUstream stream = stream();
        Lock lock = new ReentrantLock();
        int[] count = new int[1];
        CUhostFn increment = data -> {
            lock.lock();
            try {
                count[0]++;
            } finally {
                lock.unlock();
            }
        };
        return number -> {
            lock.lock();
            try {
                queueBatch(stream, increment);
            } finally {
                lock.unlock();
            }
            ok(cuStreamSynchronize(stream));
            return count[0] == number * BATCH;
        };
    }

    private static Step underMonitor() {
        CUstream stream = stream();
        int[] count = new int[1];
        CUhostFn increment = data -> {
            synchronized (count) {
                count[0]++;
                count.notifyAll();
            }
        };
        return number -> {
            synchronized (count) {
                queueBatch(stream, increment);
                while (count[0] < number * BATCH) {
                    count.wait();
                }
                return count[0] == number * BATCH;
            }
        };
    }

    /** Spends nearly all its time with a wait that only it will satisfy. */
    private static Step waitingForValue() {
        CUstream waiting = stream();
        CUstream writing = stream();
        CUdeviceptr values = Nodes.values();
        return number -> {
            ok(cuStreamWaitValue32(waiting, values, number, CUstreamWaitValue_flags.CU_STREAM_WAIT_VALUE_EQ));
            ok(cuStreamWriteValue32(waiting, values.withByteOffset(Integer.BYTES), -number, 0));
            Thread.sleep(20);
            boolean wasWaiting = cuStreamQuery(waiting) != 0;
            ok(cuStreamWriteValue32(writing, values, number, 0));
            ok(cuStreamSynchronize(waiting));
            return wasWaiting && download(values, 2)[1] == -number;
        };
    }

    private static void queueBatch(CUstream stream, CUhostFn function) {
        for (int i = 0; i < BATCH; i++) {
            ok(cuLaunchHostFunc(stream, function, null));
        }
    }
}
