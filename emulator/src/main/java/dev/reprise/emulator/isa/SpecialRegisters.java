package dev.reprise.emulator.isa;

import dev.reprise.emulator.kernel.Warp;

/** {@code %tid} and its kin. */
final class SpecialRegisters {
    private SpecialRegisters() {}

    /** Returns the slot that holds the value. */
    static int read(Decoder d, String name) {
        int axis = name.endsWith(".x") ? 0 : name.endsWith(".y") ? 1 : name.endsWith(".z") ? 2 : -1;
        PerLane value =
                switch (axis < 0 ? name : name.substring(0, name.length() - 1)) {
                    case "%tid." -> (warp, lane) -> warp.threadIds[axis][lane];
                    case "%ntid." -> (warp, lane) -> warp.block.launch.block.extent(axis);
                    case "%ctaid." -> (warp, lane) -> warp.block.position[axis];
                    case "%nctaid." -> (warp, lane) -> warp.block.launch.grid.extent(axis);
                    case "%laneid" -> (warp, lane) -> lane;
                    case "%warpid" -> (warp, lane) -> warp.index;
                    case "%nwarpid" -> (warp, lane) -> 64;
                    case "WARP_SZ" -> (warp, lane) -> Warp.LANES;
                    case "%smid" -> (warp, lane) -> 0;
                    case "%nsmid" -> (warp, lane) -> 1;
                    case "%lanemask_eq" -> (warp, lane) -> 1L << lane;
                    case "%lanemask_lt" -> (warp, lane) -> (1L << lane) - 1;
                    case "%lanemask_le" -> (warp, lane) -> (2L << lane) - 1;
                    case "%lanemask_ge" -> (warp, lane) -> -1L << lane;
                    case "%lanemask_gt" -> (warp, lane) -> -2L << lane;
                    case "%clock", "%clock64", "%globaltimer", "%globaltimer_lo" -> (warp, lane) -> System.nanoTime();
                    case "%clock_hi", "%globaltimer_hi" -> (warp, lane) -> System.nanoTime() >>> 32;
                    case "%dynamic_smem_size" -> (warp, lane) -> warp.block.launch.dynamicSharedBytes;
                    case "%total_smem_size" ->
                        (warp, lane) -> (long) warp.block.launch.kernel.dynamicSharedAt()
                                + warp.block.launch.dynamicSharedBytes;
                    default -> throw d.lacking("register " + name);
                };
        return name.startsWith("%tid") || name.startsWith("%lane") ? d.derive(value) : d.deriveUniform(value);
    }
}
