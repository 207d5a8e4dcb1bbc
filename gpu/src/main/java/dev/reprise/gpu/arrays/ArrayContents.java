package dev.reprise.gpu.arrays;

import dev.reprise.cuda.ArrayDriver;
import dev.reprise.cuda.ArrayShape;
import dev.reprise.gpu.CudaState;
import dev.reprise.gpu.memory.StreamedRegion;
import dev.reprise.seam.Region;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** The contents of one context's arrays: each level as slices of rows, without gaps. */
final class ArrayContents extends StreamedRegion {
    private final ArrayDriver driver;
    private final List<Level> levels;

    /** The driver copies only whole compressed blocks. With the largest first, no chunk ends inside a block. */
    private record Level(long real, ArrayShape shape) implements Comparable<Level> {
        @Override
        public int compareTo(Level other) {
            return Integer.compare(other.shape.blockBytes(), shape.blockBytes());
        }
    }

    private ArrayContents(CudaState state, long context, List<Level> levels) {
        super(
                state.driver(),
                state.handles.real(context),
                "gpu/arrays/".concat(Long.toHexString(context)),
                sizes(levels));
        this.driver = state.driver().arrays();
        this.levels = levels;
    }

    static List<Region> regions(CudaState state) {
        List<Region> regions = new ArrayList<>();
        for (Map.Entry<Long, ArrayState.Holdings> context : state.arrays.contexts.entrySet()) {
            List<Level> levels = new ArrayList<>();
            for (DeviceArray array : context.getValue().arrays) {
                for (int i = 0; i < array.levels.length; i++) {
                    levels.add(new Level(state.handles.real(array.levels[i]), array.shape.level(i)));
                }
            }
            if (!levels.isEmpty()) {
                levels.sort(null);
                regions.add(new ArrayContents(state, context.getKey(), levels));
            }
        }
        return regions;
    }

    /** The largest box that starts at an offset in an array, and holds some of the bytes that follow and no others. */
    static ArrayDriver.Box boxAt(ArrayShape shape, long offset, long bytes) {
        long rowBytes = shape.rowBytes();
        long sliceBytes = rowBytes * shape.rows();
        long x = offset % rowBytes;
        long y = offset % sliceBytes / rowBytes;
        long z = offset / sliceBytes;
        if (x != 0 || bytes < rowBytes) {
            return new ArrayDriver.Box(x, y, z, Math.min(bytes, rowBytes - x), 1, 1);
        }
        if (y != 0 || bytes < sliceBytes) {
            return new ArrayDriver.Box(0, y, z, rowBytes, Math.min(bytes / rowBytes, shape.rows() - y), 1);
        }
        return new ArrayDriver.Box(0, 0, z, rowBytes, shape.rows(), bytes / sliceBytes);
    }

    @Override
    protected void copyAsync(
            int piece, long offset, ByteBuffer staging, int at, int bytes, boolean toHost, long stream) {
        Level level = levels.get(piece);
        for (int done = 0; done < bytes; ) {
            ArrayDriver.Box box = boxAt(level.shape, offset + done, bytes - done);
            driver.memcpy3DAsync(level.real, box, staging, at + done, toHost, stream);
            done += (int) box.bytes();
        }
    }

    private static long[] sizes(List<Level> levels) {
        long[] sizes = new long[levels.size()];
        for (int i = 0; i < sizes.length; i++) {
            sizes[i] = levels.get(i).shape.bytes();
        }
        return sizes;
    }
}
