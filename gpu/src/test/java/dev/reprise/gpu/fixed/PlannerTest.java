package dev.reprise.gpu.fixed;

import static dev.reprise.cuda.MemoryDriver.CHUNK;
import static dev.reprise.gpu.fixed.Block.PAGE;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.reprise.gpu.memory.Span;
import dev.reprise.seam.RepriseException;
import java.util.List;
import org.junit.jupiter.api.Test;

class PlannerTest {
    private static final long BASE = 0x7f00_0000_0000L;
    private static final long MIB = 1 << 20;

    private static Block block(long offset, long bytes) {
        return new Block("at" + offset, BASE + offset, bytes, false);
    }

    private static Layout module(Block... blocks) {
        return new Layout(1, 1, List.of(blocks));
    }

    @Test
    void aModuleAtTheStartOfAPageNeedsNoFillers() {
        Step step = Planner.plan(List.of(module(block(PAGE, 4), block(PAGE + 256, 1000))))
                .get(0);

        assertEquals(List.of(new Span(BASE, CHUNK)), step.held());
        assertEquals(List.of(new Span(BASE + PAGE, PAGE)), step.chunkHoles());
        assertEquals(List.of(), step.built());
        assertEquals(List.of(), step.poolHoles());
    }

    @Test
    void aHoleThatWouldAttractAnotherVariableIsWidened() {
        Layout scattered = module(block(256, 4), block(512, 4), block(768, 4), block(4096, 512));

        assertEquals(
                List.of(new Span(BASE + 256, 768), new Span(BASE + 4096, 768)),
                Planner.plan(List.of(scattered)).get(0).poolHoles());
    }

    @Test
    void largeVariablesGetTheirChunksInTheOrderOfTheirDeclarations() {
        Layout large = module(block(2 * CHUNK, 40 * MIB), block(0, 40 * MIB));

        assertEquals(
                List.of(new Span(BASE + 2 * CHUNK, 2 * CHUNK), new Span(BASE, 2 * CHUNK)),
                Planner.plan(List.of(large)).get(0).freshChunks());
    }

    @Test
    void aLayoutThatNoHolesGiveIsRefusedByName() {
        Layout inTheWay = module(block(4096 + 512, 4));
        Layout scattered = module(block(256, 4), block(512, 4), block(768, 4), block(4096, 512));

        RepriseException refusal =
                assertThrows(RepriseException.class, () -> Planner.plan(List.of(inTheWay, scattered)));
        assertTrue(refusal.getMessage().contains("the variable at256 "), refusal.getMessage());
    }

    @Test
    void aManagedVariableBehindFreedMemoryIsRefused() {
        Layout managed = module(new Block("total", BASE + 512, 4, true));

        RepriseException refusal = assertThrows(RepriseException.class, () -> Planner.plan(List.of(managed)));
        assertTrue(refusal.getMessage().contains("__managed__ variable total"), refusal.getMessage());
    }
}
