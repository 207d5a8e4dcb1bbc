package dev.reprise.jvm.program;

/** A library over native code whose state is saved elsewhere, and which a restored JVM sets up afresh. */
public interface Bindings {
    /** Such a class, with those nested in it, runs its initialiser again. Of its statics, only the primitive variables are saved. */
    boolean includesClass(String className);

    /** Any of its classes. Those that come from a loader above the program's are all treated as the former. */
    boolean includesPackageOf(String className);

    boolean includesNativeLibrary(String path);
}
