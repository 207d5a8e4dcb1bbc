package dev.reprise.suite.programs;

import static dev.reprise.suite.programs.Cuda.ok;
import static dev.reprise.suite.programs.Cuda.show;
import static dev.reprise.suite.programs.Nodes.stream;
import static jcuda.driver.JCudaDriver.cuCtxSynchronize;
import static jcuda.driver.JCudaDriver.cuLaunchHostFunc;
import static jcuda.driver.JCudaDriver.cuStreamAddCallback;
import static jcuda.driver.JCudaDriver.cuStreamDestroy;
import static jcuda.runtime.JCuda.cudaFree;
import static jcuda.runtime.JCuda.cudaLaunchHostFunc;
import static jcuda.runtime.JCuda.cudaStreamAddCallback;

import dev.reprise.suite.Steps;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import jcuda.Pointer;
import jcuda.driver.CUstream;
import jcuda.runtime.cudaStream_t;

/** Callbacks that are queued or running at a cut run once, before the heap is read. */
public final class Callbacks {
    private static final List<Object> log = Collections.synchronizedList(new ArrayList<>());

    private Callbacks() {}

    public static void main(String[] args) throws Exception {
        ok(cudaFree(new Pointer()));
        CUstream stream = stream();
        cudaStream_t same = new cudaStream_t(stream);
        List<Runnable> rounds = List.of(
                () -> {
                    ok(cuLaunchHostFunc(stream, Callbacks::slowly, "host"));
                    ok(cudaLaunchHostFunc(same, log::add, "runtime's host"));
                },
                () -> {
                    ok(cuStreamAddCallback(
                            stream, (s, code, data) -> slowly(data + " " + s.equals(stream) + code), "a", 0));
                    ok(cudaStreamAddCallback(
                            same, (s, code, data) -> log.add(data + " " + s.equals(same) + code), "b", 0));
                },
                () -> {
                    CUstream brief = stream();
                    ok(cuLaunchHostFunc(brief, Callbacks::slowly, "destroyed stream"));
                    ok(cuLaunchHostFunc(brief, log::add, "and next"));
                    ok(cuStreamDestroy(brief));
                });
        for (Runnable round : rounds) {
            round.run();
            Steps.cut();
            ok(cuCtxSynchronize());
            show("ran", log);
            log.clear();
        }

        CountDownLatch done = new CountDownLatch(1);
        ok(cuLaunchHostFunc(stream, data -> done.countDown(), null));
        done.await();
        show("without a wait for the stream", done.getCount());
    }

    private static void slowly(Object entry) {
        try {
            Thread.sleep(600);
            log.add(entry);
        } catch (InterruptedException e) {
            log.add(e);
        }
    }
}
