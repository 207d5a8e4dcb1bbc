package dev.reprise.storage;

import static dev.reprise.seam.Scannable.CHUNK_BYTES;
import static dev.reprise.storage.Samples.assertHolds;
import static dev.reprise.storage.Samples.random;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ScanningTest {
    private static final int CHUNKS = 96;

    @TempDir(factory = RoundTripTest.InSharedMemory.class)
    Path memory;

    @TempDir(factory = RoundTripTest.InBuildDirectory.class)
    Path disk;

    private static FakeDevice device(int spareChunks) {
        return new FakeDevice(random(CHUNKS * CHUNK_BYTES, 1), spareChunks);
    }

    private static void assertExact(FakeDevice device, Snapshot snapshot) {
        assertHolds(Map.of(device.name(), device.bytes), snapshot.path());
    }

    @Test
    void withRoomThePauseDrainsNothingAndOnlyChangedChunksLeaveTheDevice() {
        FakeDevice device = device(CHUNKS);
        System.arraycopy(Samples.repeating(2 * CHUNK_BYTES, 0x0102030405060708L), 0, device.bytes, 0, 2 * CHUNK_BYTES);
        try (Store store = Store.create(memory, 2)) {
            assertExact(device, device.checkpoint(store));
            assertEquals((CHUNKS - 2L) * CHUNK_BYTES, device.drained.get());
            assertEquals(0, device.drainedLive.get());

            device.change(1, 2);
            device.change(50, 3);
            assertExact(device, device.checkpoint(store));
            assertEquals(2L * CHUNK_BYTES, device.drained.get());
            assertEquals(0, device.drainedLive.get());
        }
    }

    @Test
    void withLittleRoomChunksAtRestAreCopiedAheadAndBusyOnesOnlyOnce() {
        FakeDevice device = device(8);
        AtomicLong steps = new AtomicLong();
        device.afterScan = () -> List.of(3, 4, 90).forEach(chunk -> device.change(chunk, steps.incrementAndGet()));
        try (Store store = Store.create(memory, 2)) {
            assertExact(device, device.checkpoint(store));
        }
        assertEquals(0, device.drainedLive.get());
        assertEquals((long) CHUNKS * CHUNK_BYTES, device.drained.get());
    }

    @Test
    void whenEverythingIsBusyNothingIsCopiedAheadAndThePauseDrainsWhatDoesNotFit() {
        FakeDevice device = device(8);
        AtomicLong steps = new AtomicLong();
        device.afterScan =
                () -> IntStream.range(0, CHUNKS).forEach(chunk -> device.change(chunk, steps.incrementAndGet()));
        try (Store store = Store.create(memory, 2)) {
            assertExact(device, device.checkpoint(store));
        }
        assertEquals((CHUNKS - 8L) * CHUNK_BYTES, device.drainedLive.get());
        assertEquals((long) CHUNKS * CHUNK_BYTES, device.drained.get());
    }

    @Test
    void chunksThatChangeAfterTheyWereCopiedAheadTakeNoRoomAndAreNotCompacted() {
        FakeDevice device = device(8);
        Random random = new Random(1);
        device.afterScan = () -> random.ints(3, 0, CHUNKS).forEach(chunk -> device.change(chunk, random.nextLong()));
        try (Store store = Store.create(memory, 2)) {
            Snapshot snapshot = device.checkpoint(store);
            assertExact(device, snapshot);
            List<Manifest.Data> files =
                    Snapshot.open(snapshot.path()).manifest().data();
            assertTrue(files.stream().anyMatch(file -> file.holes() > 0));
            assertEquals(
                    device.size(), files.stream().mapToLong(Manifest.Data::room).sum());
        }
    }

    @ParameterizedTest
    @ValueSource(longs = {1, 2, 3, 4})
    void anyChangesAndAnyRoomGiveExactSnapshots(long seed) {
        Random random = new Random(seed);
        FakeDevice device =
                new FakeDevice(random(CHUNKS * CHUNK_BYTES, seed), new int[] {0, 5, 30, 70}[(int) seed % 4]);
        try (Store store = Store.create(seed % 2 == 0 ? memory : disk, 1)) {
            for (int round = 0; round < 3; round++) {
                int most = 1 + random.nextInt(20);
                device.afterScan = () -> {
                    for (int left = random.nextInt(most); left > 0; left--) {
                        int chunk = random.nextInt(CHUNKS);
                        // Some become copies of others, as when a program swaps its buffers.
                        int from = random.nextInt(4) == 0 ? random.nextInt(CHUNKS) : chunk;
                        System.arraycopy(
                                device.bytes, from * CHUNK_BYTES, device.bytes, chunk * CHUNK_BYTES, CHUNK_BYTES);
                        if (from == chunk) {
                            device.change(chunk, random.nextLong());
                        }
                    }
                };
                assertExact(device, device.checkpoint(store));
            }
        }
    }

    @Test
    void aRehearsalLeavesNothingBehind() throws IOException {
        FakeDevice device = device(CHUNKS);
        try (Store store = Store.create(disk, 2)) {
            store.rehearse(List.of(device));
            store.rehearseLookups();
            assertEquals(List.of("lock"), Directories.list(disk));
            assertEquals(0, store.lastNumber());
        }
        assertTrue(device.drained.get() > 0);
        assertEquals(0, device.openScanners);
    }
}
