package dev.reprise.emulator;

import static dev.reprise.emulator.device.Machine.machine;

import dev.reprise.cuda.ArrayDriver;
import dev.reprise.cuda.ArrayShape;
import dev.reprise.cuda.ReferenceSetting;
import dev.reprise.cuda.TextureSpec;
import dev.reprise.emulator.device.CudaArrays;
import dev.reprise.emulator.device.Grid;
import dev.reprise.emulator.device.Place;
import java.nio.ByteBuffer;

final class EmulatedArrayDriver implements ArrayDriver {
    private final CudaArrays arrays = machine().arrays;

    @Override
    public long arrayCreate(ArrayShape shape) {
        return arrays.create(shape);
    }

    @Override
    public ArrayShape arrayGetDescriptor(long array) {
        return arrays.shape(array);
    }

    @Override
    public void arrayDestroy(long array) {
        arrays.destroy(array);
    }

    @Override
    public long mipmappedArrayCreate(ArrayShape shape, int levels) {
        return arrays.createMipmap(shape, levels);
    }

    @Override
    public long[] mipmappedArrayGetLevels(long mipmap) {
        return arrays.levels(mipmap).stream().mapToLong(Long::longValue).toArray();
    }

    @Override
    public void memcpy3DAsync(long array, Box box, ByteBuffer host, int at, boolean toHost, long stream) {
        Grid inArray = arrays.grid(array, box);
        Grid inHost = new Grid(Place.of(host).plus(at), box.rowBytes(), box.rows());
        machine()
                .copies
                .copy(
                        toHost ? inHost : inArray,
                        toHost ? inArray : inHost,
                        box.rowBytes(),
                        box.rows(),
                        box.slices(),
                        stream);
    }

    @Override
    public long objectCreate(TextureSpec spec) {
        return arrays.objects.create(spec);
    }

    @Override
    public TextureSpec objectGetSpec(long value, boolean isSurface, boolean hasView) {
        return arrays.objects.spec(value, isSurface);
    }

    @Override
    public void objectDestroy(long value, boolean isSurface) {
        arrays.objects.destroy(value, isSurface);
    }

    @Override
    public long moduleGetReference(long module, String name, boolean isSurface) {
        return arrays.references.lookUp(module, name, isSurface);
    }

    @Override
    public void referenceSet(long reference, ReferenceSetting setting, long[] arguments) {
        arrays.references.set(reference, setting, arguments);
    }

    @Override
    public long[] texRefGetFormat(long reference) {
        return arrays.references.format(reference);
    }
}
