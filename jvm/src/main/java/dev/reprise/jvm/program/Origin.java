package dev.reprise.jvm.program;

/** Whose a class is, which decides what a checkpoint does with its statics, objects and frames. */
public enum Origin {
    JDK,
    /** From the class path or the module path. */
    PROGRAM,
    /** See {@link Bindings}. */
    BINDING,
    /** Of Reprise or another agent, which a restored JVM starts afresh. */
    TOOL,
    /** From another class loader or made at run time, so that a restored JVM cannot load it by name. */
    FOREIGN
}
