package dev.reprise.gpu.memory;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.reprise.cuda.Driver;
import dev.reprise.cuda.DriverException;
import java.lang.reflect.Proxy;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;

/** A driver that keeps the books of mappings, with no memory behind them, so it can be of any size. */
final class FakeDevice {
    final Set<Long> takenRanges = new HashSet<>();
    final TreeMap<Long, Long> mappings = new TreeMap<>();
    long free;
    int copies;

    final Driver driver = (Driver) Proxy.newProxyInstance(
            Driver.class.getClassLoader(),
            new Class<?>[] {Driver.class},
            (proxy, method, arguments) -> answer(method.getName(), arguments));

    FakeDevice(long bytes) {
        free = bytes;
    }

    void assertMapped(long address, long bytes) {
        for (long at = address; at < address + bytes; ) {
            Map.Entry<Long, Long> mapping = mappings.floorEntry(at);
            assertTrue(mapping != null && at < mapping.getKey() + mapping.getValue());
            at = mapping.getKey() + mapping.getValue();
        }
    }

    private long answer(String call, Object[] arguments) {
        switch (call) {
            case "memAddressReserve" -> {
                return takenRanges.add((long) arguments[1]) ? (long) arguments[1] : 0x7f00_0000_0000L;
            }
            case "memAddressFree" -> takenRanges.remove((long) arguments[0]);
            case "memCreate" -> {
                if ((long) arguments[0] > free) {
                    throw new DriverException(2, "out of memory");
                }
            }
            case "memMap" -> {
                long address = (long) arguments[0];
                Map.Entry<Long, Long> below = mappings.lowerEntry(address + (long) arguments[1]);
                assertTrue(below == null || below.getKey() + below.getValue() <= address, "mappings overlap");
                mappings.put(address, (long) arguments[1]);
                free -= (long) arguments[1];
            }
            case "memUnmap" -> {
                assertEquals(arguments[1], mappings.remove((long) arguments[0]));
                free += (long) arguments[1];
            }
            case "memSetAccess" -> assertMapped((long) arguments[0], (long) arguments[1]);
            case "memcpyDtoHAsync" -> {
                assertMapped((long) arguments[2], (long) arguments[3]);
                copies++;
            }
            default -> {}
        }
        return 0;
    }
}
