package dev.reprise.suite.programs;

import static dev.reprise.suite.programs.Cuda.counting;
import static dev.reprise.suite.programs.Cuda.digest;
import static dev.reprise.suite.programs.Cuda.launch;
import static dev.reprise.suite.programs.Cuda.ok;
import static dev.reprise.suite.programs.Cuda.show;
import static jcuda.driver.JCudaDriver.cuEventCreate;
import static jcuda.driver.JCudaDriver.cuEventElapsedTime;
import static jcuda.driver.JCudaDriver.cuEventQuery;
import static jcuda.driver.JCudaDriver.cuEventRecord;
import static jcuda.driver.JCudaDriver.cuEventSynchronize;
import static jcuda.driver.JCudaDriver.cuStreamCreate;
import static jcuda.driver.JCudaDriver.cuStreamCreateWithPriority;
import static jcuda.driver.JCudaDriver.cuStreamGetFlags;
import static jcuda.driver.JCudaDriver.cuStreamGetPriority;
import static jcuda.driver.JCudaDriver.cuStreamSynchronize;
import static jcuda.driver.JCudaDriver.cuStreamWaitEvent;

import dev.reprise.suite.Steps;
import java.util.List;
import jcuda.driver.CUdeviceptr;
import jcuda.driver.CUevent;
import jcuda.driver.CUfunction;
import jcuda.driver.CUstream;
import jcuda.driver.CUstream_flags;

/** Streams with flags and priorities, and events that order them and keep their times. */
public final class StreamsAndEvents {
    private static final int COUNT = 64;
    private static final int GAP_MILLIS = 30;

    private StreamsAndEvents() {}

    public static void main(String[] args) throws Exception {
        Cuda.context();
        CUfunction stir = Cuda.stir();
        CUdeviceptr values = counting(COUNT);
        CUstream urgent = new CUstream();
        CUstream plain = new CUstream();
        ok(cuStreamCreateWithPriority(urgent, CUstream_flags.CU_STREAM_NON_BLOCKING, -1));
        ok(cuStreamCreate(plain, 0));
        CUevent[] events = {new CUevent(), new CUevent(), new CUevent(), new CUevent()};
        for (CUevent event : events) {
            ok(cuEventCreate(event, 0));
        }
        ok(cuEventRecord(events[0], plain));
        ok(cuEventSynchronize(events[0]));
        Thread.sleep(GAP_MILLIS);
        launch(stir, COUNT, plain, values, 1);
        ok(cuEventRecord(events[1], plain));
        ok(cuEventSynchronize(events[1]));
        float before = millis(events[0], events[1]);
        launch(stir, COUNT, plain, values, 2);
        Steps.cut();

        ok(cuEventRecord(events[2], plain));
        ok(cuStreamWaitEvent(urgent, events[2], 0));
        launch(stir, COUNT, urgent, values, 3);
        Steps.cut();

        ok(cuStreamSynchronize(urgent));
        int[] flags = new int[1];
        int[] priority = new int[1];
        ok(cuStreamGetFlags(urgent, flags));
        ok(cuStreamGetPriority(urgent, priority));
        show("stream", List.of(flags[0], priority[0], digest(values, COUNT)));
        show("an old time stands", before >= GAP_MILLIS - 1 && Math.abs(millis(events[0], events[1]) - before) < 0.01);
        show("time goes on", millis(events[0], events[2]) > before);
        show(
                "never recorded",
                List.of(cuEventQuery(events[3]), cuEventElapsedTime(new float[1], events[0], events[3])));
    }

    private static float millis(CUevent start, CUevent end) {
        float[] millis = new float[1];
        ok(cuEventElapsedTime(millis, start, end));
        return millis[0];
    }
}
