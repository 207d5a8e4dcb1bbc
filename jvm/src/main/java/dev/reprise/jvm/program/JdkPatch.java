package dev.reprise.jvm.program;

import org.objectweb.asm.ClassVisitor;

/**
 * A change to some of the JDK's classes. JDK 17 keeps no stack maps for them, so it must add no branch. A method to
 * which it adds a call can no longer be resumed; one whose calls it replaces one for one can.
 */
public interface JdkPatch {
    /** Called for every class that the JDK loads, so it must be quick and load none itself. */
    boolean covers(String internalName);

    /** The sizes of frames are computed afterwards. */
    ClassVisitor apply(String internalName, ClassVisitor out);
}
