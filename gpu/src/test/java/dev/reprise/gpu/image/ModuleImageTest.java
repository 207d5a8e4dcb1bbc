package dev.reprise.gpu.image;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.sun.jna.Memory;
import com.sun.jna.Pointer;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ModuleImageTest {
    private static byte[] bytes(String name) throws IOException {
        try (InputStream in = ModuleImageTest.class.getResourceAsStream("/kernels/" + name)) {
            return in.readAllBytes();
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"stateful.ptx", "stateful.cubin", "stateful.fatbin", "stateful-lz4.fatbin"})
    void variablesAndMallocAreFound(String name) throws IOException {
        ModuleImage image = ModuleImage.inspect(bytes(name));
        assertEquals(Set.of("counter", "shared"), image.variables());
        assertTrue(image.isManaged("shared"));
        assertFalse(image.isManaged("counter"));
        assertTrue(image.allocates());
        assertFalse(image.isOpaque());
    }

    @ParameterizedTest
    @ValueSource(strings = {"stateless.ptx", "stateless.cubin"})
    void constantsAreVariablesButTheCompilersOwnDataIsNot(String name) throws IOException {
        ModuleImage image = ModuleImage.inspect(bytes(name));
        assertEquals(Set.of("weights"), image.variables());
        assertTrue(image.symbols().contains("$str"));
        assertFalse(image.allocates());
        assertFalse(image.isOpaque());
    }

    @Test
    void constantsAreStateOnlyIfAKernelMayTakeTheirAddress() {
        String table = ".version 8.0 .const .u32 weights[4];";
        assertFalse(ModuleImage.inspect(table.getBytes(US_ASCII)).hasState());
        assertTrue(ModuleImage.inspect((table + " cvta.const.u64 %rd1, weights;").getBytes(US_ASCII))
                .hasState());
        assertTrue(ModuleImage.inspect((table + " .global .u32 counter;").getBytes(US_ASCII))
                .hasState());
    }

    @Test
    void aCallThroughAPointerIsFound() throws IOException {
        String ptx = ".version 8.0 p: .callprototype (.param .b32 _) _ (); call (r), %rd1, (), p;";
        assertTrue(ModuleImage.inspect(ptx.getBytes(StandardCharsets.US_ASCII)).callsIndirectly());
        assertFalse(ModuleImage.inspect(bytes("stateless.ptx")).callsIndirectly());
    }

    @Test
    void onlyDeclarationsInPtxCount() {
        String ptx = """
                // .global .u32 commented;
                .version 8.0
                .file 1 "/a/*/.global b.cu"
                .visible.global .u32 a, b[0x10]; .global
                    .f32 c = 0f3F800000;
                .entry k(.param .u64 .ptr .global .align 8 p) {
                    .global .u32 inner;
                    ld.weak.global.u32 %r1, [x];
                    cvta.to.global.u64 %rd1, y;
                    cp.async.bulk.shared::cluster.global [u], [v], 16;
                }""";
        assertEquals(
                Set.of("a", "b", "c", "inner"),
                ModuleImage.inspect(ptx.getBytes(US_ASCII)).variables());
        assertEquals(
                Set.of("inner"), ModuleImage.inspect(ptx.getBytes(US_ASCII)).hidden());
    }

    @Test
    void anImageThatCannotBeReadIsOpaque() throws IOException {
        assertTrue(ModuleImage.inspect(bytes("stateful-zstd.fatbin")).isOpaque());
        assertTrue(
                ModuleImage.inspect(Arrays.copyOf(bytes("stateful.cubin"), 500)).isOpaque());
        assertTrue(ModuleImage.inspect(Arrays.copyOf(bytes("stateful.fatbin"), 500))
                .isOpaque());
        assertTrue(ModuleImage.inspect("something else".getBytes(US_ASCII)).isOpaque());
    }

    @ParameterizedTest
    @ValueSource(strings = {"stateful.ptx", "stateful.cubin", "stateful.fatbin"})
    void anImageInNativeMemoryIsCopiedWhole(String name) throws IOException {
        byte[] image = bytes(name);
        try (Memory memory = new Memory(image.length + 100L)) {
            memory.clear();
            memory.write(0, image, 0, image.length);
            assertArrayEquals(image, ModuleImage.copyFrom(Pointer.nativeValue(memory)));
        }
    }
}
