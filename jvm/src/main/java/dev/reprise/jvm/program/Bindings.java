package dev.reprise.jvm.program;

/** A library over native code whose state is saved elsewhere, and which a restored JVM sets up afresh. */
public interface Bindings {
    /** Such a class, with those nested in it, runs its initialiser again. Of its statics, only the primitive variables are saved. */
    boolean includesClass(String className);

    boolean includesNativeLibrary(String path);
}
