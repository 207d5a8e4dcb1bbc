package dev.reprise.jvm.program;

/** Whose a class is, which decides what a checkpoint does with its statics, objects and frames. */
public enum Origin {
    JDK,
    /** From the class path or the module path, or defined at run time in the same loader. */
    PROGRAM,
    /** See {@link Bindings}. */
    BINDING,
    /** Of Reprise, another agent or a launcher, which a restored JVM starts afresh. */
    TOOL,
    /** From another class loader, hidden or a proxy, so that a restored JVM cannot load it by name. */
    FOREIGN
}
