package dev.reprise.emulator.jcuda;

import dev.reprise.emulator.base.Raw;
import dev.reprise.emulator.device.Place;
import java.lang.reflect.Field;
import java.nio.Buffer;
import java.nio.LongBuffer;
import java.util.Objects;
import java.util.function.Consumer;
import jcuda.NativePointerObject;
import jcuda.Pointer;
import jcuda.driver.CUdevice;
import org.jspecify.annotations.Nullable;

/** Reads and writes JCuda's pointers and handles as its JNI code does. */
final class Pointers {
    private static final Field VALUE = field(NativePointerObject.class, "nativePointer");
    private static final Field OFFSET = field(Pointer.class, "byteOffset");
    private static final Field BUFFER = field(Pointer.class, "buffer");
    private static final Field POINTERS = field(Pointer.class, "pointers");

    private Pointers() {}

    static long handle(@Nullable NativePointerObject object) {
        return object == null ? 0 : (Long) Objects.requireNonNull(get(VALUE, object));
    }

    static int ordinal(CUdevice device) {
        return (int) handle(device);
    }

    static void setHandle(NativePointerObject object, long value) {
        set(VALUE, object, value);
    }

    /** A pointer taken as a device address. */
    static long address(@Nullable Pointer pointer) {
        return pointer == null ? 0 : handle(pointer) + offset(pointer);
    }

    static void setAddress(@Nullable Pointer pointer, long address) {
        if (pointer != null) {
            set(VALUE, pointer, address);
            set(OFFSET, pointer, 0L);
        }
    }

    static void setHostMemory(Pointer pointer, long address, long bytes) {
        setAddress(pointer, address);
        set(BUFFER, pointer, Raw.wrap(address, (int) bytes));
        set(POINTERS, pointer, null);
    }

    /** A pointer taken as host memory. A pointer to pointers becomes a temporary array of their values. */
    static Place host(@Nullable Pointer pointer) {
        if (pointer == null) {
            return Place.at(0);
        }
        if (get(POINTERS, pointer) instanceof NativePointerObject[] targets) {
            long[] values = new long[targets.length];
            for (int i = 0; i < targets.length; i++) {
                values[i] = value(targets[i]);
            }
            return Place.of(LongBuffer.wrap(values)).plus(offset(pointer));
        }
        return get(BUFFER, pointer) instanceof Buffer buffer
                ? Place.of(buffer).plus(offset(pointer))
                : Place.at(address(pointer));
    }

    /** Lets an action write to host memory, and carries changes to a pointer to pointers back to its targets. */
    static void writing(@Nullable Pointer pointer, Consumer<Place> action) {
        Place place = host(pointer);
        action.accept(place);
        if (pointer != null
                && get(POINTERS, pointer) instanceof NativePointerObject[] targets
                && place.array() instanceof long[] values) {
            for (int i = 0; i < targets.length; i++) {
                if (values[i] != value(targets[i])) {
                    overwrite(targets[i], values[i]);
                }
            }
        }
    }

    /** The pointer at an index of a pointer to pointers, or null if there is none. */
    static @Nullable Pointer element(Pointer array, int index) {
        long at = offset(array) / Long.BYTES + index;
        return get(POINTERS, array) instanceof NativePointerObject[] targets
                        && at >= 0
                        && at < targets.length
                        && targets[(int) at] instanceof Pointer target
                ? target
                : null;
    }

    /** Memory that is outside the Java heap. */
    static Place nativeMemory(Pointer pointer) {
        Place place = host(pointer);
        if (place.array() != null || (place.buffer() == null && handle(pointer) == 0)) {
            throw new IllegalArgumentException("Pointer must point to a direct buffer or native memory");
        }
        return place;
    }

    /** A Java array has no address that lasts, so this gives one that faults. */
    private static long value(@Nullable NativePointerObject target) {
        return target instanceof Pointer pointer ? host(pointer).offset() : handle(target);
    }

    private static void overwrite(@Nullable NativePointerObject target, long value) {
        Objects.requireNonNull(target, "Pointer points to an array containing a 'null' entry");
        if (!(target instanceof Pointer pointer)) {
            setHandle(target, value);
        } else if (get(BUFFER, pointer) == null && get(POINTERS, pointer) == null) {
            setAddress(pointer, value);
        } else {
            throw new IllegalArgumentException("Pointer to an array or a buffer may not be overwritten");
        }
    }

    private static long offset(Pointer pointer) {
        return (Long) Objects.requireNonNull(get(OFFSET, pointer));
    }

    private static @Nullable Object get(Field field, Object owner) {
        try {
            return field.get(owner);
        } catch (IllegalAccessException e) {
            throw new IllegalStateException(e);
        }
    }

    private static void set(Field field, Object owner, @Nullable Object value) {
        try {
            field.set(owner, value);
        } catch (IllegalAccessException e) {
            throw new IllegalStateException(e);
        }
    }

    private static Field field(Class<?> owner, String name) {
        try {
            Field field = owner.getDeclaredField(name);
            field.setAccessible(true);
            return field;
        } catch (NoSuchFieldException e) {
            throw new IllegalStateException("This version of JCuda has no " + owner.getName() + "." + name, e);
        }
    }
}
