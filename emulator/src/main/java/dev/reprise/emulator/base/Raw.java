package dev.reprise.emulator.base;

import static java.lang.invoke.MethodType.methodType;

import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.reflect.Constructor;
import java.lang.reflect.Field;
import java.nio.Buffer;
import java.nio.ByteBuffer;
import java.security.ProtectionDomain;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * Unchecked access to memory, addressed as an array and an offset, or as null and a native address.
 *
 * <p>It uses the JDK's internal {@code Unsafe}: direct buffers are limited by {@code MaxDirectMemorySize}, {@code
 * sun.misc.Unsafe} warns from JDK 24, and 17 has no foreign-memory API. Access comes from a private lookup rather than
 * from opening {@code java.base}, which would open it to the program too and would need the agent.
 */
public final class Raw {
    /** What fresh memory holds. */
    public static final byte POISON = (byte) 0xdb;

    private static final MethodHandles.Lookup LOOKUP = trustedLookup();
    private static final MethodHandle ALLOCATE = unsafe("allocateMemory", long.class, long.class);
    private static final MethodHandle FREE = unsafe("freeMemory", void.class, long.class);
    private static final MethodHandle SET = unsafe("setMemory", void.class, long.class, long.class, byte.class);
    private static final MethodHandle COPY =
            unsafe("copyMemory", void.class, Object.class, long.class, Object.class, long.class, long.class);
    private static final MethodHandle GET = unsafe("getLong", long.class, Object.class, long.class);
    private static final MethodHandle GET_INT = unsafe("getInt", int.class, Object.class, long.class);
    private static final MethodHandle GET_BYTE = unsafe("getByte", byte.class, Object.class, long.class);
    private static final MethodHandle PUT = unsafe("putLong", void.class, Object.class, long.class, long.class);
    private static final MethodHandle PUT_INT = unsafe("putInt", void.class, Object.class, long.class, int.class);
    private static final MethodHandle PUT_BYTE = unsafe("putByte", void.class, Object.class, long.class, byte.class);
    private static final long BUFFER_ADDRESS = bufferAddressOffset();

    /** The offset of the first element of a {@code byte[]}. */
    public static final long BYTES = arrayBase(byte[].class);

    private Raw() {}

    /** Returns poisoned native memory. */
    public static long allocate(long bytes) {
        try {
            long address = (long) ALLOCATE.invokeExact(bytes);
            SET.invokeExact(address, bytes, POISON);
            return address;
        } catch (OutOfMemoryError e) {
            throw Result.OUT_OF_MEMORY.because("the host has no room for " + bytes + " bytes");
        } catch (Throwable e) {
            throw new IllegalStateException(e);
        }
    }

    public static void free(long address) {
        try {
            FREE.invokeExact(address);
        } catch (Throwable e) {
            throw new IllegalStateException(e);
        }
    }

    public static void copy(@Nullable Object from, long fromOffset, @Nullable Object to, long toOffset, long bytes) {
        try {
            COPY.invokeExact(from, fromOffset, to, toOffset, bytes);
        } catch (Throwable e) {
            throw new IllegalStateException(e);
        }
    }

    /** Reads 1, 2, 4 or 8 bytes, and extends them with zeros. */
    public static long get(@Nullable Object base, long offset, int bytes) {
        try {
            return switch (bytes) {
                case 4 -> (int) GET_INT.invokeExact(base, offset) & 0xffffffffL;
                case 8 -> (long) GET.invokeExact(base, offset);
                case 1 -> (byte) GET_BYTE.invokeExact(base, offset) & 0xffL;
                default -> get(base, offset, 1) | get(base, offset + 1, 1) << 8;
            };
        } catch (Throwable e) {
            throw new IllegalStateException(e);
        }
    }

    /** Writes the low 1, 2, 4 or 8 bytes of a value. */
    public static void put(@Nullable Object base, long offset, int bytes, long value) {
        try {
            if (bytes == 4) {
                PUT_INT.invokeExact(base, offset, (int) value);
            } else if (bytes == 8) {
                PUT.invokeExact(base, offset, value);
            } else {
                for (int i = 0; i < bytes; i++) {
                    PUT_BYTE.invokeExact(base, offset + i, (byte) (value >> (8 * i)));
                }
            }
        } catch (Throwable e) {
            throw new IllegalStateException(e);
        }
    }

    public static long addressOf(Buffer direct) {
        return get(direct, BUFFER_ADDRESS, 8);
    }

    /** The buffer that JNI's {@code NewDirectByteBuffer} makes. */
    public static ByteBuffer wrap(long address, int bytes) {
        try {
            Class<?> capacity = Runtime.version().feature() >= 21 ? long.class : int.class;
            Class<?> type = Class.forName("java.nio.DirectByteBuffer");
            return (ByteBuffer) LOOKUP.findConstructor(type, methodType(void.class, long.class, capacity))
                    .invoke(address, bytes);
        } catch (Throwable e) {
            throw new IllegalStateException(e);
        }
    }

    /** The offset of an array's first element, which is the same for every primitive type but for alignment. */
    public static long arrayBase(Class<?> arrayType) {
        String element = arrayType.getComponentType().getName().toUpperCase(Locale.ROOT);
        try {
            Field constant = unsafeClass().getField("ARRAY_" + element + "_BASE_OFFSET");
            return (long) LOOKUP.unreflectGetter(constant).invoke();
        } catch (Throwable e) {
            throw new IllegalStateException(e);
        }
    }

    private static long bufferAddressOffset() {
        try {
            return (long) unsafe("objectFieldOffset", long.class, Class.class, String.class)
                    .invokeExact(Buffer.class, "address");
        } catch (Throwable e) {
            throw new IllegalStateException(e);
        }
    }

    private static Class<?> unsafeClass() throws ClassNotFoundException {
        return Class.forName("jdk.internal.misc.Unsafe");
    }

    private static MethodHandle unsafe(String name, Class<?> result, Class<?>... parameters) {
        try {
            Class<?> type = unsafeClass();
            Object unsafe =
                    LOOKUP.findStatic(type, "getUnsafe", methodType(type)).invoke();
            return LOOKUP.findVirtual(type, name, methodType(result, parameters))
                    .bindTo(unsafe);
        } catch (Throwable e) {
            throw new IllegalStateException(e);
        }
    }

    public static void defineClass(ClassLoader loader, byte[] bytes, ProtectionDomain domain) {
        Class<?>[] parameters = {
            String.class, byte[].class, int.class, int.class, ClassLoader.class, ProtectionDomain.class
        };
        try {
            unsafe("defineClass", Class.class, parameters).invoke(null, bytes, 0, bytes.length, loader, domain);
        } catch (Throwable e) {
            throw new IllegalStateException(e);
        }
    }

    private static MethodHandles.Lookup trustedLookup() {
        try {
            Class<?> type = Class.forName("sun.reflect.ReflectionFactory");
            Object factory = type.getMethod("getReflectionFactory").invoke(null);
            Constructor<?> hidden =
                    MethodHandles.Lookup.class.getDeclaredConstructor(Class.class, Class.class, int.class);
            Constructor<?> open =
                    (Constructor<?>) type.getMethod("newConstructorForSerialization", Class.class, Constructor.class)
                            .invoke(factory, MethodHandles.Lookup.class, hidden);
            int trusted = -1;
            return (MethodHandles.Lookup) open.newInstance(Object.class, null, trusted);
        } catch (ReflectiveOperationException e) {
            throw new IllegalStateException("The emulator needs the module jdk.unsupported.", e);
        }
    }
}
