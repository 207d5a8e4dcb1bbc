package dev.reprise.cuda;

import java.nio.ByteBuffer;

/** The part of a {@link Driver} that is about arrays, textures and surfaces. */
public interface ArrayDriver {
    /** A part of an array, as {@link ArrayShape} counts. The host holds it without gaps. */
    record Box(long x, long y, long z, long rowBytes, long rows, long slices) {
        public long bytes() {
            return rowBytes * rows * slices;
        }
    }

    long arrayCreate(ArrayShape shape);

    ArrayShape arrayGetDescriptor(long array);

    void arrayDestroy(long array);

    long mipmappedArrayCreate(ArrayShape shape, int levels);

    /** Each level that the driver gives. */
    long[] mipmappedArrayGetLevels(long mipmap);

    /** Copies to or from index {@code at} of a direct buffer. */
    void memcpy3DAsync(long array, Box box, ByteBuffer host, int at, boolean toHost, long stream);

    /** Creates a texture or surface object, and returns its value. */
    long objectCreate(TextureSpec spec);

    /**
     * Leaves out the border colour, which the driver does not give back.
     *
     * @param hasView whether it was created with one, as the driver gives an empty one otherwise
     */
    TextureSpec objectGetSpec(long value, boolean isSurface, boolean hasView);

    void objectDestroy(long value, boolean isSurface);

    long moduleGetReference(long module, String name, boolean isSurface);

    void referenceSet(long reference, ReferenceSetting setting, long[] arguments);

    /** The format and the number of channels. */
    long[] texRefGetFormat(long reference);
}
