package dev.reprise.demo;

import static dev.reprise.demo.Device.u64;
import static jcuda.driver.JCudaDriver.cuEventCreate;
import static jcuda.driver.JCudaDriver.cuEventRecord;
import static jcuda.driver.JCudaDriver.cuMemAlloc;
import static jcuda.driver.JCudaDriver.cuMemAllocHost;
import static jcuda.driver.JCudaDriver.cuMemFree;
import static jcuda.driver.JCudaDriver.cuMemcpyDtoDAsync;
import static jcuda.driver.JCudaDriver.cuMemcpyDtoH;
import static jcuda.driver.JCudaDriver.cuMemcpyDtoHAsync;
import static jcuda.driver.JCudaDriver.cuMemcpyHtoDAsync;
import static jcuda.driver.JCudaDriver.cuMemsetD32Async;
import static jcuda.driver.JCudaDriver.cuStreamCreate;
import static jcuda.driver.JCudaDriver.cuStreamSynchronize;
import static jcuda.driver.JCudaDriver.cuStreamWaitEvent;

import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.SplittableRandom;
import jcuda.Pointer;
import jcuda.Sizeof;
import jcuda.driver.CUdeviceptr;
import jcuda.driver.CUevent;
import jcuda.driver.CUfunction;
import jcuda.driver.CUstream;

/**
 * One thread's share of {@link Stress}: buffers, pinned memory and a Java array that it rewrites at random through two
 * streams. What they hold after each round depends only on the seed.
 */
final class Stirrer {
    private static final int LANES = 2;
    private static final int BUFFERS_PER_LANE = 16;

    /** The last two of a lane: one holds a constant, and the other its first random words. */
    private static final int CHANGING = BUFFERS_PER_LANE - 2;

    private static final int ACTIONS_PER_ROUND = 16;
    private static final int ROUNDS_PER_WAIT = 8;
    private static final int ROUNDS_PER_SHIFT = 256;

    private record Buffer(CUdeviceptr start, int words) {
        CUdeviceptr at(int word) {
            return start.withByteOffset(bytes(word));
        }
    }

    /** Memory that only one stream uses in a round. */
    @SuppressWarnings("ArrayRecordComponent") // Lanes are never compared.
    private record Lane(Buffer[] buffers, int[] firstSizes, Pointer pinned, CUevent done) {}

    private final Device device;
    private final CUfunction stir;
    private final SplittableRandom random;
    private final CUstream[] streams = new CUstream[LANES];
    private final Lane[] lanes = new Lane[LANES];
    private final int mostWords;
    private final int[] array;
    private long round;

    /** Holds at most {@code bytes} on the device. */
    Stirrer(Device device, long seed, long bytes, long arrayBytes) {
        this.device = device;
        stir = device.kernel("stir");
        random = new SplittableRandom(seed);
        mostWords = Math.toIntExact(Math.max(2, bytes / Sizeof.INT / LANES / BUFFERS_PER_LANE));
        array = random.ints(Math.max(1, arrayBytes / Sizeof.INT)).toArray();
        for (int i = 0; i < LANES; i++) {
            streams[i] = new CUstream();
            cuStreamCreate(streams[i], 0);
            lanes[i] = newLane(streams[i]);
        }
    }

    long round() {
        return round;
    }

    /** Mostly returns with its work in flight. */
    void runRound() {
        round++;
        // The lanes change streams, so that the streams depend on each other.
        for (int i = 0; i < LANES; i++) {
            cuStreamWaitEvent(streamOf(i), lanes[i].done, 0);
        }
        for (int action = 0; action < ACTIONS_PER_ROUND; action++) {
            int lane = random.nextInt(LANES);
            act(lanes[lane], streamOf(lane));
        }
        for (int i = 0; i < LANES; i++) {
            cuEventRecord(lanes[i].done, streamOf(i));
        }
        if (random.nextInt(ROUNDS_PER_WAIT) == 0) {
            cuStreamSynchronize(streams[0]);
        }
    }

    /** Of the device's, the pinned and the Java memory, apart, so that a difference shows where it is. */
    String digest() {
        Arrays.stream(streams).forEach(stream -> cuStreamSynchronize(stream));
        long onDevice = 0;
        long pinned = 0;
        for (Lane lane : lanes) {
            for (Buffer buffer : lane.buffers) {
                onDevice = 31 * onDevice + device.checksum(buffer.start, buffer.words);
            }
            ByteBuffer host = lane.pinned.getByteBuffer(0, bytes(mostWords));
            while (host.hasRemaining()) {
                pinned = 31 * pinned + host.getInt();
            }
        }
        return "device " + Long.toHexString(onDevice) + " pinned " + Long.toHexString(pinned) + " array "
                + Integer.toHexString(Arrays.hashCode(array));
    }

    private Lane newLane(CUstream stream) {
        Lane lane = new Lane(new Buffer[BUFFERS_PER_LANE], new int[BUFFERS_PER_LANE], new Pointer(), new CUevent());
        Arrays.setAll(lane.firstSizes, i -> i == 0 ? mostWords : anySize());
        Arrays.setAll(lane.buffers, i -> allocate(lane.firstSizes[i], stream));
        for (int i = 0; i < BUFFERS_PER_LANE - 1; i++) {
            stir(lane.buffers[i].start, lane.buffers[i].words, stream);
        }
        cuMemAllocHost(lane.pinned, bytes(mostWords));
        cuMemcpyDtoHAsync(lane.pinned, lane.buffers[0].start, bytes(mostWords), stream);
        cuEventCreate(lane.done, 0);
        cuEventRecord(lane.done, stream);
        return lane;
    }

    private void act(Lane lane, CUstream stream) {
        // The order shifts, so that busy buffers come to rest.
        int index = (int) ((anyRank() + round / ROUNDS_PER_SHIFT) % CHANGING);
        Buffer buffer = lane.buffers[index];
        Buffer other = lane.buffers[(index + 1 + random.nextInt(BUFFERS_PER_LANE - 1)) % BUFFERS_PER_LANE];
        int words = anyLength(Math.min(buffer.words, other.words));
        CUdeviceptr part = buffer.at(anyStart(buffer.words, words));
        Pointer pinned = lane.pinned.withByteOffset(bytes(anyStart(mostWords, words)));
        int choice = random.nextInt(256);
        if (choice < 128) {
            stir(part, words, stream);
        } else if (choice < 160) {
            cuMemcpyDtoDAsync(part, other.at(anyStart(other.words, words)), bytes(words), stream);
        } else if (choice < 184) {
            cuMemcpyHtoDAsync(part, pinned, bytes(words), stream);
        } else if (choice < 208) {
            cuMemcpyDtoHAsync(pinned, part, bytes(words), stream);
        } else if (choice < 232) {
            cuMemsetD32Async(part, anyConstant(), words, stream);
        } else if (choice < 252) {
            stirArray();
        } else if (choice < 255) {
            int reach = anyReach();
            int copied = Math.min(words, reach);
            cuStreamSynchronize(stream);
            cuMemcpyDtoH(Pointer.to(array).withByteOffset(bytes(anyStart(reach, copied))), part, bytes(copied));
        } else {
            cuMemFree(buffer.start);
            // Never more than at first, when the device may have been filled up.
            int most = lane.firstSizes[index];
            lane.buffers[index] = allocate(most + 1 - anyLength(most), stream);
        }
    }

    private void stir(CUdeviceptr start, int words, CUstream stream) {
        device.launch(stream, stir, words, Pointer.to(start), u64(words), u64(random.nextLong()));
    }

    private void stirArray() {
        int reach = anyReach();
        int words = anyLength(Math.min(reach, 1 << 14));
        int start = anyStart(reach, words);
        int salt = random.nextInt();
        for (int i = start; i < start + words; i++) {
            array[i] = 31 * array[i] + salt;
        }
    }

    /** What fresh memory holds differs from run to run, so it is set. */
    private Buffer allocate(int words, CUstream stream) {
        Buffer buffer = new Buffer(new CUdeviceptr(), words);
        cuMemAlloc(buffer.start, bytes(words));
        cuMemsetD32Async(buffer.start, anyConstant(), words, stream);
        return buffer;
    }

    private CUstream streamOf(int lane) {
        return streams[(int) ((lane + round) % LANES)];
    }

    /** Each is an eighth as likely as the one before, so at any speed some memory changes between two checkpoints and some does not. */
    private int anyRank() {
        return Long.numberOfTrailingZeros(random.nextLong()) / 3;
    }

    /** How far into the array a change may go. */
    private int anyReach() {
        return Math.max(1, array.length >> Math.max(0, 4 - anyRank()));
    }

    private int anySize() {
        return random.nextInt(4) == 0 ? anyLength(mostWords) : random.nextInt(mostWords / 2, mostWords + 1);
    }

    /** From one word to {@code most}, with each order of magnitude as likely as another. */
    private int anyLength(int most) {
        return 1
                + random.nextInt(
                        Math.max(1, most >> random.nextInt(Integer.SIZE - Integer.numberOfLeadingZeros(most))));
    }

    private int anyStart(int size, int length) {
        return random.nextInt(size - length + 1);
    }

    private int anyConstant() {
        return random.nextBoolean() ? 0 : random.nextInt();
    }

    private static long bytes(int words) {
        return (long) words * Sizeof.INT;
    }
}
