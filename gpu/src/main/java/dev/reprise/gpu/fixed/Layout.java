package dev.reprise.gpu.fixed;

import dev.reprise.cuda.MemoryDriver;
import dev.reprise.gpu.image.ModuleImage;
import dev.reprise.gpu.memory.Span;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * Where a module's variables are. Handles are stable ones.
 *
 * @param blocks in the order in which the driver allocates them
 */
record Layout(long module, long context, List<Block> blocks) {
    /** The addresses that the blocks in the context's pool take up. */
    List<Span> pooled() {
        List<Span> spans = new ArrayList<>();
        for (Block block : blocks) {
            if (!block.isManaged()) {
                spans.add(block.footprint());
            }
        }
        return spans;
    }

    /** Asks the driver, in the module's context. */
    static List<Block> locate(MemoryDriver driver, long realModule, ModuleImage image) {
        Map<Long, Block> blocks = new LinkedHashMap<>();
        for (String name : image.symbols()) {
            Block block = locate(driver, realModule, name, image.isManaged(name));
            if (block.bytes() != 0) {
                blocks.putIfAbsent(block.address(), block);
            }
        }
        return new ArrayList<>(blocks.values());
    }

    /** The size is 0 if the compiler has left the variable out. */
    static Block locate(MemoryDriver driver, long realModule, String name, boolean isManaged) {
        long address = driver.moduleGetGlobal(realModule, name);
        long[] range = address == 0 ? new long[2] : driver.memGetAddressRange(address);
        return new Block(name, range[0], range[1], isManaged);
    }
}
