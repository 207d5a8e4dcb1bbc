package dev.reprise.emulator.jcuda;

import dev.reprise.cuda.ArrayShape;
import dev.reprise.emulator.base.Lacking;
import dev.reprise.emulator.base.Result;
import java.util.List;
import jcuda.runtime.cudaChannelFormatDesc;
import jcuda.runtime.cudaChannelFormatKind;
import jcuda.runtime.cudaExtent;

/** Translates between the runtime API's channel descriptions and the driver's formats. */
final class Channels {
    /** By {@code cudaChannelFormatKind}, then for 8, 16 and 32 bits. */
    private static final List<Integer> FORMATS = List.of(0x08, 0x09, 0x0a, 0x01, 0x02, 0x03, 0, 0x10, 0x20);

    private static final int NONE = cudaChannelFormatKind.cudaChannelFormatKindNone;

    private Channels() {}

    static ArrayShape shape(cudaChannelFormatDesc d, cudaExtent extent, int flags) {
        if (d.f > NONE) {
            throw Lacking.feature("the channel format kind " + d.f);
        }
        int size = List.of(8, 16, 32).indexOf(d.x);
        int format = size < 0 || d.f < 0 || d.f == NONE ? 0 : FORMATS.get(d.f * 3 + size);
        int channels = d.y == 0 ? 1 : d.z == 0 ? 2 : 4;
        Result.INVALID_CHANNEL_DESCRIPTOR.unless(
                format != 0 && (d.y == 0 || d.y == d.x) && (d.z == 0 || d.z == d.y) && d.w == d.z,
                "no format has those channels");
        return new ArrayShape(extent.width, extent.height, extent.depth, format, channels, flags);
    }

    static void describe(int format, int channels, cudaChannelFormatDesc d) {
        int index = FORMATS.indexOf(format);
        if (index < 0) {
            throw Lacking.feature("a channel description of the format " + format);
        }
        d.f = index / 3;
        d.x = 8 << index % 3;
        d.y = channels > 1 ? d.x : 0;
        d.z = channels > 2 ? d.x : 0;
        d.w = d.z;
    }
}
