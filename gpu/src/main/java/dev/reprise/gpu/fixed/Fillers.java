package dev.reprise.gpu.fixed;

import static dev.reprise.gpu.fixed.Block.PAGE;
import static java.nio.charset.StandardCharsets.US_ASCII;

import dev.reprise.cuda.Driver;
import dev.reprise.gpu.memory.Span;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/**
 * Modules of one variable each, which take up the pages of a context's pool so that it has only the room that is wanted.
 * Nothing else is allocated from that pool.
 */
final class Fillers {
    private final Driver driver;
    private final TreeMap<Long, Long> byAddress = new TreeMap<>();

    Fillers(Driver driver) {
        this.driver = driver;
    }

    /** Makes the pool take the pages that these runs are in, and fills them so that each run can be opened alone. */
    void fillPages(List<Span> runs, Plugs plugs) {
        TreeMap<Long, Span> sorted = new TreeMap<>();
        for (Span run : runs) {
            sorted.put(run.address(), run);
        }
        for (Map.Entry<Long, Span> first = sorted.firstEntry(); first != null; ) {
            Span page = new Span(first.getKey() & -PAGE, PAGE);
            plugs.open(page);
            long at = page.address();
            for (Span run : sorted.subMap(page.address(), page.end()).values()) {
                fill(at, run.address());
                fill(run.address(), run.end());
                at = run.end();
            }
            fill(at, page.end());
            first = sorted.ceilingEntry(page.end());
        }
    }

    void open(Span run) {
        unload(byAddress.subMap(run.address(), run.end()));
    }

    void openAll() {
        unload(byAddress);
    }

    private void fill(long start, long end) {
        for (long at = start; at < end; at += PAGE / 2) {
            String ptx = ".version 7.0\n.target sm_50\n.address_size 64\n.visible .global .b8 filler["
                    + Math.min(end - at, PAGE / 2) + "];\n";
            long module = driver.moduleLoadData(ptx.getBytes(US_ASCII));
            byAddress.put(at, module);
            // A driver that loads lazily allocates it now.
            long unused = driver.memory().moduleGetGlobal(module, "filler");
        }
    }

    private void unload(Map<Long, Long> modules) {
        for (long module : modules.values()) {
            driver.moduleUnload(module);
        }
        modules.clear();
    }
}
