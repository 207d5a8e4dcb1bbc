package dev.reprise.emulator;

import static dev.reprise.emulator.Gpu.ok;
import static jcuda.driver.CUarray_format.CU_AD_FORMAT_FLOAT;
import static jcuda.driver.CUresult.CUDA_ERROR_ILLEGAL_ADDRESS;
import static jcuda.driver.JCudaDriver.cuArrayCreate;
import static jcuda.driver.JCudaDriver.cuArrayDestroy;
import static jcuda.driver.JCudaDriver.cuCtxSynchronize;
import static jcuda.driver.JCudaDriver.cuTexObjectCreate;
import static jcuda.driver.JCudaDriver.cuTexObjectDestroy;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import jcuda.Pointer;
import jcuda.driver.CUDA_ARRAY_DESCRIPTOR;
import jcuda.driver.CUDA_RESOURCE_DESC;
import jcuda.driver.CUDA_TEXTURE_DESC;
import jcuda.driver.CUarray;
import jcuda.driver.CUtexObject;
import org.junit.jupiter.api.Test;

/** Where the emulator is stricter about textures than a GPU, which would read something. */
class TextureTest extends OnGpu {
    private static final String FETCH = "tex.1d.v4.f32.s32 {%v0, %v1, %v2, %v3}, [%object, {0}];";

    @Test
    void aDestroyedTextureFaultsOnlyInLaterLaunches() {
        CUtexObject texture = texture(array());
        launch(FETCH, texture);
        ok(cuTexObjectDestroy(texture));
        ok(cuCtxSynchronize());

        launch(FETCH, texture);

        assertEquals(CUDA_ERROR_ILLEGAL_ADDRESS, cuCtxSynchronize());
    }

    @Test
    void aTextureOverADestroyedArrayFaults() {
        CUarray array = array();
        CUtexObject texture = texture(array);
        ok(cuArrayDestroy(array));

        launch(FETCH, texture);

        assertEquals(CUDA_ERROR_ILLEGAL_ADDRESS, cuCtxSynchronize());
    }

    @Test
    void aTextureIsNoSurface() {
        launch("suld.b.1d.b32.trap {%v0}, [%object, {0}];", texture(array()));

        assertEquals(CUDA_ERROR_ILLEGAL_ADDRESS, cuCtxSynchronize());
    }

    @Test
    void aFetchThatItLacksIsNamed() {
        CUtexObject texture = texture(array());
        String gradient = "tex.grad.1d.v4.f32.f32 {%v0, %v1, %v2, %v3}, [%object, {%v0}], {%v0}, {%v0};";

        String message = assertThrows(UnsupportedOperationException.class, () -> launch(gradient, texture))
                .getMessage();

        assertTrue(String.valueOf(message).contains("tex.grad.1d"), message);
    }

    private static CUarray array() {
        CUDA_ARRAY_DESCRIPTOR shape = new CUDA_ARRAY_DESCRIPTOR();
        shape.Width = 4;
        shape.Format = CU_AD_FORMAT_FLOAT;
        shape.NumChannels = 1;
        CUarray array = new CUarray();
        ok(cuArrayCreate(array, shape));
        return array;
    }

    private static CUtexObject texture(CUarray array) {
        CUDA_RESOURCE_DESC resource = new CUDA_RESOURCE_DESC();
        resource.array_hArray = array;
        CUtexObject texture = new CUtexObject();
        ok(cuTexObjectCreate(texture, resource, new CUDA_TEXTURE_DESC(), null));
        return texture;
    }

    private void launch(String instruction, CUtexObject texture) {
        String ptx = """
                .version 7.0
                .target sm_75
                .address_size 64
                .entry read(.param .u64 object) {
                    .reg .b64 %object;
                    .reg .b32 %v<4>;
                    ld.param.u64 %object, [object];
                """;
        ok(gpu.launch(gpu.function(gpu.load(ptx + instruction + "}"), "read"), 1, null, Pointer.to(texture)));
    }
}
