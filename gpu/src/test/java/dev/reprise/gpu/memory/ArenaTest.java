package dev.reprise.gpu.memory;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertNull;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.reprise.cuda.DriverException;
import dev.reprise.replay.Handles;
import dev.reprise.seam.Region;
import dev.reprise.seam.RepriseException;
import dev.reprise.seam.Scannable;
import java.nio.ByteBuffer;
import java.nio.LongBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Random;
import java.util.TreeMap;
import org.junit.jupiter.api.Test;

class ArenaTest {
    private static final long DEVICE = 80L << 30;
    private static final long CONTEXT = 7;

    private final FakeDevice device = new FakeDevice(DEVICE);
    private final Arena arena = new Arena(device.driver, () -> {});

    ArenaTest() {
        arena.open(CONTEXT, 0);
    }

    /** Allocates and frees at random, and returns the addresses that it was given. */
    private static List<Long> churn(Arena arena, List<Long> live, long seed) {
        Random random = new Random(seed);
        List<Long> given = new ArrayList<>();
        for (int i = 0; i < 5000; i++) {
            if (live.isEmpty() || random.nextInt(5) < 3) {
                given.add(arena.allocate(CONTEXT, 1 + random.nextInt(1 << random.nextInt(25))));
                live.add(given.get(given.size() - 1));
            } else {
                assertTrue(arena.free(live.remove(random.nextInt(live.size()))));
            }
        }
        return given;
    }

    @Test
    void allocationsAreAlignedMappedAndApart() {
        List<Long> live = new ArrayList<>();
        churn(arena, live, 1);
        TreeMap<Long, Long> sizes = new TreeMap<>();
        live.forEach(
                address -> assertNull(sizes.put(address, arena.find(address).bytes())));

        long end = 0;
        for (Map.Entry<Long, Long> allocation : sizes.entrySet()) {
            assertEquals(0, allocation.getKey() % 512);
            assertTrue(allocation.getKey() >= end);
            device.assertMapped(allocation.getKey(), allocation.getValue());
            end = allocation.getKey() + allocation.getValue();
        }
    }

    @Test
    void theWholeDeviceCanBeAllocatedAgainOnceAllIsFreed() {
        List<Long> live = new ArrayList<>();
        churn(arena, live, 2);
        live.forEach(arena::free);
        assertEquals(Arena.START, arena.allocate(CONTEXT, DEVICE));
    }

    @Test
    void memoryFreedBetweenLiveAllocationsServesALargerOne() {
        List<Long> gibs = new ArrayList<>();
        for (int i = 0; i < 80; i++) {
            gibs.add(arena.allocate(CONTEXT, 1L << 30));
        }
        for (int i = 0; i < 80; i += 2) {
            arena.free(gibs.get(i));
        }
        device.assertMapped(arena.allocate(CONTEXT, 40L << 30), 40L << 30);
    }

    @Test
    void runningOutOfMemoryChangesNothing() {
        assertEquals(
                2,
                assertThrows(DriverException.class, () -> arena.allocate(CONTEXT, DEVICE + 1))
                        .code());
        assertEquals(
                2,
                assertThrows(DriverException.class, () -> arena.allocate(CONTEXT, Long.MAX_VALUE))
                        .code());
        assertEquals(Arena.START, arena.allocate(CONTEXT, 1));
    }

    @Test
    void onlyTheStartOfALiveAllocationCanBeFreed() {
        long address = arena.allocate(CONTEXT, 1024);
        assertFalse(arena.free(address + 512));
        assertTrue(arena.free(address));
        assertFalse(arena.free(address));
    }

    @Test
    void aContextsMemoryGoesWithIt() {
        churn(arena, new ArrayList<>(), 3);
        arena.close(CONTEXT);
        assertEquals(DEVICE, device.free);
        assertTrue(device.takenRanges.isEmpty());
    }

    @Test
    void aRestoredArenaGivesTheSameAddressesAsTheOriginal() {
        List<Long> live = new ArrayList<>();
        churn(arena, live, 4);
        Arena restored = new Arena(new FakeDevice(DEVICE).driver, () -> {});
        restored.load(arena.table());
        restored.reserve();
        restored.map();

        assertEquals(churn(arena, new ArrayList<>(live), 5), churn(restored, live, 5));
        assertArrayEquals(arena.table(), restored.table());
    }

    @Test
    void pagesThatARestoreHasJoinedAreReusedAndGoBackWhenAllAreFree() {
        List<Long> live = new ArrayList<>();
        for (int i = 0; i < 6000; i++) {
            live.add(arena.allocate(CONTEXT, 1 << 20));
        }
        FakeDevice other = new FakeDevice(DEVICE);
        Arena restored = new Arena(other.driver, () -> {});
        restored.load(arena.table());
        restored.reserve();
        restored.map();
        assertEquals(750, other.mappings.size());

        Collections.shuffle(live, new Random(6));
        while (live.size() > 500) {
            assertTrue(restored.free(live.remove(live.size() - 1)));
        }
        churn(restored, live, 7);
        for (long address : live) {
            other.assertMapped(
                    address, Objects.requireNonNull(restored.find(address)).bytes());
            assertTrue(restored.free(address));
        }
        restored.trim();
        assertEquals(DEVICE, other.free);
    }

    @Test
    void aHundredThousandSmallAllocationsTakeOneCopy() {
        for (int i = 0; i < 100_000; i++) {
            arena.allocate(CONTEXT, 100);
        }
        Region region = arena.regions(new Handles(), new Loans(() -> device.driver), true)
                .get(0);
        try (Region.Port port = region.open(ByteBuffer.allocate((int) region.size()))) {
            port.drain(0, 0, (int) region.size());
        }
        assertEquals(1, device.copies);
        assertEquals(25, device.mappings.size());
    }

    @Test
    void chunksCoverTheAllocationsAndAreMappedOrPassedOver() {
        List<Long> live = new ArrayList<>();
        churn(arena, live, 8);
        Region region = arena.regions(new Handles(), new Loans(() -> device.driver), false)
                .get(0);
        ChunkAddresses addresses = ((ChunkedRegion) region).addresses;
        LongBuffer table = LongBuffer.allocate(addresses.count());
        addresses.write(null, table);
        for (long address : live) {
            long last = Objects.requireNonNull(arena.find(address)).end() - 1;
            assertTrue(Arrays.binarySearch(table.array(), address & -Scannable.CHUNK_BYTES) >= 0);
            assertTrue(Arrays.binarySearch(table.array(), last & -Scannable.CHUNK_BYTES) >= 0);
        }

        churn(arena, live, 9);
        arena.trim();
        addresses.write(null, table);

        assertTrue(Arrays.stream(table.array()).anyMatch(address -> address == 0));
        Arrays.stream(table.array())
                .filter(address -> address != 0)
                .forEach(address -> device.assertMapped(address, Scannable.CHUNK_BYTES));
    }

    @Test
    void aFirstRunAvoidsARangeThatIsTaken() {
        device.takenRanges.add(Arena.START);
        assertEquals(Arena.START + Allocator.RANGE, arena.allocate(CONTEXT, 1));
    }

    @Test
    void aRestoreNamesTheRangeThatItCannotHave() {
        arena.allocate(CONTEXT, 1);
        Arena restored = new Arena(device.driver, () -> {});
        restored.load(arena.table());

        String message = assertThrows(RepriseException.class, restored::reserve).getMessage();

        assertTrue(message.contains("0x200000000000 to 0x210000000000"), message);
    }
}
