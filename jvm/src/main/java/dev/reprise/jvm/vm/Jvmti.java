package dev.reprise.jvm.vm;

import com.sun.jna.Function;
import com.sun.jna.JNIEnv;
import com.sun.jna.Library;
import com.sun.jna.Memory;
import com.sun.jna.Native;
import com.sun.jna.NativeLibrary;
import com.sun.jna.Pointer;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The JVM's tool interface, reached through JNA so that Reprise needs no native code of its own. */
public final class Jvmti {
    private static final int VERSION_11 = 0x300B0000;

    // Indexes in the function tables of jni.h and jvmti.h.
    private static final int GET_ENV = 6;
    private static final int GET_METHOD_ID = 33;
    private static final int GET_STATIC_METHOD_ID = 113;
    private static final int REGISTER_NATIVES = 215;
    private static final int GET_JAVA_VM = 219;
    private static final int DEALLOCATE = 46;
    private static final int GET_BYTECODES = 74;
    private static final int FOLLOW_REFERENCES = 114;
    private static final int ADD_CAPABILITIES = 141;

    private static final int CAPABILITIES_BYTES = 16;
    private static final int CAN_TAG_OBJECTS = 1;
    private static final int CAN_GET_BYTECODES = 1 << 3;
    private static final int HEAP_CALLBACKS = 16;
    private static final int HEAP_REFERENCE_CALLBACK = 1;

    private static final Map<String, Object> PASS_OBJECTS =
            Map.of(Library.OPTION_ALLOW_OBJECTS, true, Library.OPTION_STRING_ENCODING, "UTF-8");

    private final Pointer tool;

    /** Must run before the JIT compiles the program: only later code notes the objects that it has removed. */
    public Jvmti() {
        try (Memory out = new Memory(CAPABILITIES_BYTES)) {
            // JNI_GetCreatedJavaVMs reports no JVM until the agents have started.
            check("GetJavaVM", call(jni(), GET_JAVA_VM, jni(), out));
            Pointer vm = out.getPointer(0);
            check("GetEnv", call(vm, GET_ENV, vm, out, VERSION_11));
            tool = out.getPointer(0);
            out.clear();
            out.setInt(0, CAN_TAG_OBJECTS | CAN_GET_BYTECODES);
            check("AddCapabilities", call(tool, ADD_CAPABILITIES, tool, out));
        }
    }

    /** Makes a static native method run a function that the JVM exports. */
    public void bindNative(Class<?> owner, String name, String descriptor, String jvmFunction) {
        Pointer function = NativeLibrary.getProcess().getFunction(jvmFunction);
        try (Memory method = new Memory(3L * Long.BYTES);
                Memory text = new Memory(name.length() + descriptor.length() + 2L)) {
            text.setString(0, name, "UTF-8");
            text.setString(name.length() + 1L, descriptor, "UTF-8");
            method.write(0, new Pointer[] {text, text.share(name.length() + 1L), function}, 0, 3);
            Object[] arguments = {JNIEnv.CURRENT, owner, method, 1};
            check("RegisterNatives", (Integer)
                    function(jni(), REGISTER_NATIVES).invoke(Integer.class, arguments, PASS_OBJECTS));
        }
    }

    /** The code that the JVM runs for a method. Retransformation can shift it against the class file. */
    public byte[] bytecodes(Class<?> owner, String name, String descriptor, boolean isStatic) {
        Function find = function(jni(), isStatic ? GET_STATIC_METHOD_ID : GET_METHOD_ID);
        Object[] arguments = {JNIEnv.CURRENT, owner, name, descriptor};
        Object method = find.invoke(Pointer.class, arguments, PASS_OBJECTS);
        try (Memory out = new Memory(2L * Long.BYTES)) {
            check("GetBytecodes", call(tool, GET_BYTECODES, tool, method, out, out.share(Long.BYTES)));
            Pointer code = out.getPointer(Long.BYTES);
            byte[] bytes = code.getByteArray(0, out.getInt(0));
            check("Deallocate", call(tool, DEALLOCATE, tool, code));
            return bytes;
        }
    }

    /**
     * Makes real the objects and locks that escape analysis removed from compiled frames, which otherwise read as null.
     * HotSpot does that before any walk of the heap, so this starts a walk that follows nothing.
     */
    public void materialiseRemovedObjects() {
        // A Java callback cannot run inside the walk. This C function ignores its arguments and returns 0.
        Pointer followNothing = NativeLibrary.getProcess().getFunction("pthread_getconcurrency");
        try (Memory callbacks = new Memory((long) HEAP_CALLBACKS * Native.POINTER_SIZE)) {
            callbacks.clear();
            callbacks.setPointer((long) HEAP_REFERENCE_CALLBACK * Native.POINTER_SIZE, followNothing);
            check("FollowReferences", call(tool, FOLLOW_REFERENCES, tool, 0, null, null, callbacks, null));
        }
    }

    /** This thread's JNI environment. JNA passes it but does not tell it, so a C function hands it back. */
    private static Pointer jni() {
        Function identity = NativeLibrary.getProcess().getFunction("labs");
        return (Pointer) identity.invoke(Pointer.class, new Object[] {JNIEnv.CURRENT}, PASS_OBJECTS);
    }

    private static int call(Pointer environment, int index, @Nullable Object... arguments) {
        return function(environment, index).invokeInt(arguments);
    }

    private static Function function(Pointer environment, int index) {
        return Function.getFunction(environment.getPointer(0).getPointer((long) index * Native.POINTER_SIZE));
    }

    private static void check(String call, int error) {
        if (error != 0) {
            throw Internals.unsupported(new IllegalStateException(call + " returned " + error));
        }
    }
}
