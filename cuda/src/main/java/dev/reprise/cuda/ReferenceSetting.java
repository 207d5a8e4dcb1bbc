package dev.reprise.cuda;

import org.jspecify.annotations.Nullable;

/**
 * The calls that change a texture or surface reference. Their arguments after the reference are longs, with a struct or
 * an array spread out and a float as its bits.
 */
public enum ReferenceSetting {
    ARRAY("cuTexRefSetArray"),
    MIPMAP("cuTexRefSetMipmappedArray"),
    SURFACE_ARRAY("cuSurfRefSetArray"),
    ADDRESS("cuTexRefSetAddress"),
    ADDRESS_2D("cuTexRefSetAddress2D"),
    FORMAT("cuTexRefSetFormat"),
    ADDRESS_MODE("cuTexRefSetAddressMode"),
    FILTER_MODE("cuTexRefSetFilterMode"),
    FLAGS("cuTexRefSetFlags"),
    MAX_ANISOTROPY("cuTexRefSetMaxAnisotropy"),
    MIPMAP_FILTER_MODE("cuTexRefSetMipmapFilterMode"),
    MIPMAP_LEVEL_BIAS("cuTexRefSetMipmapLevelBias"),
    MIPMAP_LEVEL_CLAMP("cuTexRefSetMipmapLevelClamp"),
    BORDER_COLOR("cuTexRefSetBorderColor");

    public final String call;

    ReferenceSetting(String call) {
        this.call = call;
    }

    /** Returns null if the call is none of these. */
    public static @Nullable ReferenceSetting of(String call) {
        for (ReferenceSetting setting : values()) {
            if (setting.call.equals(call)) {
                return setting;
            }
        }
        return null;
    }

    /** Whether its first argument is the handle of an array or a mipmapped array. */
    public boolean bindsArray() {
        return this == ARRAY || this == MIPMAP || this == SURFACE_ARRAY;
    }

    public boolean bindsMemory() {
        return this == ADDRESS || this == ADDRESS_2D;
    }
}
