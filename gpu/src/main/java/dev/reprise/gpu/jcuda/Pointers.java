package dev.reprise.gpu.jcuda;

import com.sun.jna.Native;
import com.sun.jna.Pointer;
import java.lang.reflect.Array;
import java.lang.reflect.Field;
import java.nio.Buffer;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.DoubleBuffer;
import java.nio.FloatBuffer;
import java.nio.IntBuffer;
import java.nio.LongBuffer;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * A {@code jcuda.Pointer} as JCuda's native code sees it. It points to an array of other pointers, or else into a
 * buffer, whose position does not count, or else to a native address.
 */
public final class Pointers {
    private static final String POINTER = "jcuda.Pointer";

    private record Layout(Field offset, Field buffer, Field pointers) {}

    private static final ClassValue<Layout> LAYOUT = new ClassValue<>() {
        @Override
        protected Layout computeValue(Class<?> type) {
            return new Layout(
                    Fields.find(type, POINTER, "byteOffset"),
                    Fields.find(type, POINTER, "buffer"),
                    Fields.find(type, POINTER, "pointers"));
        }
    };

    private static final ClassValue<Boolean> IS_POINTER = new ClassValue<>() {
        @Override
        protected Boolean computeValue(Class<?> type) {
            return Fields.ancestor(type, POINTER) != null;
        }
    };

    private Pointers() {}

    public static boolean isPointer(Object object) {
        return IS_POINTER.get(object.getClass());
    }

    /** The address in a pointer to native memory, or the value of any other native object. */
    public static long address(@Nullable Object object) {
        if (object == null || !isPointer(object)) {
            return NativeObjects.get(object);
        }
        Buffer buffer = buffer(object);
        return offset(object) + (buffer != null && buffer.isDirect() ? start(buffer) : NativeObjects.get(object));
    }

    /** The address as calls that expect device memory read it: a buffer does not count. */
    public static long deviceAddress(@Nullable Object pointer) {
        return pointer == null ? 0 : NativeObjects.get(pointer) + offset(pointer);
    }

    /** Stores a result in a pointer or another native object. Null takes nothing. */
    public static void setAddress(@Nullable Object object, long address) {
        if (object != null) {
            NativeObjects.set(object, address);
            if (isPointer(object)) {
                Fields.set(LAYOUT.get(object.getClass()).offset, object, 0L);
            }
        }
    }

    /** Stores memory that has been allocated, as JCuda's native code does: with a buffer of this size, unless 0. */
    public static void setMemory(Object pointer, long address, long bufferBytes) {
        setAddress(pointer, address);
        if (bufferBytes != 0) {
            Layout layout = LAYOUT.get(pointer.getClass());
            Fields.set(layout.buffer, pointer, new Pointer(address).getByteBuffer(0, bufferBytes));
            Fields.set(layout.pointers, pointer, null);
        }
    }

    /** The address after a direct buffer's last element. */
    public static long end(Buffer direct) {
        int shift = direct instanceof ByteBuffer
                ? 0
                : direct instanceof IntBuffer || direct instanceof FloatBuffer
                        ? 2
                        : direct instanceof LongBuffer || direct instanceof DoubleBuffer ? 3 : 1;
        return start(direct) + ((long) direct.capacity() << shift);
    }

    /** A copy of the bytes from a pointer to the end of its array; null if it points to no array of numbers. */
    public static byte @Nullable [] arrayBytes(Object pointer) {
        Buffer buffer = buffer(pointer);
        if (buffer == null || buffer.isDirect()) {
            return null;
        }
        ByteBuffer rest = bytesOf(buffer.array()).position(Math.toIntExact(offset(pointer)));
        byte[] bytes = new byte[rest.remaining()];
        rest.get(bytes);
        return bytes;
    }

    /** The element at {@code index}, if this points to an array of pointers that has one. */
    public static @Nullable Object element(Object pointer, int index) {
        long at = offset(pointer) / Long.BYTES + index;
        return pointers(pointer) instanceof Object[] elements && at < elements.length ? elements[(int) at] : null;
    }

    /** Reads {@code ((long *) pointer)[index]}. Bytes past the end of an array are zero. */
    public static long word(Object pointer, int index) {
        if (pointers(pointer) != null) {
            return address(element(pointer, index));
        }
        byte[] bytes = arrayBytes(pointer);
        if (bytes == null) {
            return new Pointer(address(pointer)).getLong((long) index * Long.BYTES);
        }
        return nativeOrder(Arrays.copyOf(bytes, (index + 1) * Long.BYTES)).getLong(index * Long.BYTES);
    }

    /** Writes {@code *(int *) pointer}, where the driver has just written one. */
    public static void setInt(Object pointer, int value) {
        Buffer buffer = buffer(pointer);
        if (buffer != null && buffer.hasArray() && buffer.array() instanceof int[] ints) {
            ints[Math.toIntExact(offset(pointer) / Integer.BYTES)] = value;
        } else if (pointers(pointer) == null && (buffer == null || buffer.isDirect())) {
            new Pointer(address(pointer)).setInt(0, value);
        } else {
            setWord(pointer, (word(pointer, 0) & -1L << Integer.SIZE) | Integer.toUnsignedLong(value));
        }
    }

    /** Writes {@code *(long *) pointer}, where the driver has just written one. */
    public static void setWord(Object pointer, long value) {
        Buffer buffer = buffer(pointer);
        if (pointers(pointer) != null) {
            setAddress(element(pointer, 0), value);
        } else if (buffer == null || buffer.isDirect()) {
            new Pointer(address(pointer)).setLong(0, value);
        } else {
            ByteBuffer all = bytesOf(buffer.array()).putLong(Math.toIntExact(offset(pointer)), value);
            if (buffer.array() instanceof long[] longs) {
                all.asLongBuffer().get(longs);
            } else if (buffer.array() instanceof int[] ints) {
                all.asIntBuffer().get(ints);
            }
        }
    }

    /** A byte array itself, or a copy of another. */
    private static ByteBuffer bytesOf(Object array) {
        if (array instanceof byte[] bytes) {
            return nativeOrder(bytes);
        }
        int length = Array.getLength(array);
        ByteBuffer copy = nativeOrder(
                new byte[length * Native.getNativeSize(array.getClass().getComponentType())]);
        if (array instanceof long[] longs) {
            copy.asLongBuffer().put(longs);
        } else if (array instanceof int[] ints) {
            copy.asIntBuffer().put(ints);
        } else if (array instanceof short[] shorts) {
            copy.asShortBuffer().put(shorts);
        } else if (array instanceof char[] chars) {
            copy.asCharBuffer().put(chars);
        } else if (array instanceof float[] floats) {
            copy.asFloatBuffer().put(floats);
        } else {
            copy.asDoubleBuffer().put((double[]) array);
        }
        return copy;
    }

    private static ByteBuffer nativeOrder(byte[] bytes) {
        return ByteBuffer.wrap(bytes).order(ByteOrder.nativeOrder());
    }

    private static long start(Buffer direct) {
        return Pointer.nativeValue(Native.getDirectBufferPointer(direct));
    }

    private static long offset(Object pointer) {
        return Fields.getLong(LAYOUT.get(pointer.getClass()).offset, pointer);
    }

    public static @Nullable Buffer buffer(Object pointer) {
        return (Buffer) Fields.get(LAYOUT.get(pointer.getClass()).buffer, pointer);
    }

    private static @Nullable Object pointers(Object pointer) {
        return Fields.get(LAYOUT.get(pointer.getClass()).pointers, pointer);
    }
}
