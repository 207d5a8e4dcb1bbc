package dev.reprise.jvm.unseen;

import java.util.List;

/**
 * JDK methods that make state outside the heap.
 *
 * @param owner the class's internal name
 * @param methods every overload counts
 */
record Wire(Kind kind, String owner, List<String> methods) {
    /** What such a call does. */
    enum Kind {
        UNSAFE_MEMORY,
        FOREIGN_MEMORY,
        JDK_SETTING
    }

    /** A wire's number is its index here. */
    static final List<Wire> ALL = List.of(
            wire(Kind.UNSAFE_MEMORY, "sun/misc/Unsafe", "allocateMemory", "reallocateMemory", "freeMemory"),
            wire(Kind.FOREIGN_MEMORY, "java/lang/foreign/Arena", "ofAuto", "global", "ofConfined", "ofShared"),
            wire(Kind.FOREIGN_MEMORY, "java/lang/foreign/Linker", "nativeLinker"),
            wire(Kind.FOREIGN_MEMORY, "jdk/incubator/foreign/CLinker", "getInstance", "allocateMemory"),
            wire(Kind.FOREIGN_MEMORY, "jdk/incubator/foreign/MemorySegment", "allocateNative"),
            wire(Kind.JDK_SETTING, "sun/misc/Signal", "handle"),
            wire(
                    Kind.JDK_SETTING,
                    "java/security/Security",
                    "insertProviderAt",
                    "addProvider",
                    "removeProvider",
                    "setProperty"),
            wire(Kind.JDK_SETTING, "java/net/Authenticator", "setDefault"),
            wire(Kind.JDK_SETTING, "java/net/CookieHandler", "setDefault"),
            wire(Kind.JDK_SETTING, "java/net/ProxySelector", "setDefault"),
            wire(Kind.JDK_SETTING, "javax/net/ssl/SSLContext", "setDefault"),
            wire(Kind.JDK_SETTING, "java/io/ObjectInputFilter$Config", "setSerialFilter"));

    private static Wire wire(Kind kind, String owner, String... methods) {
        return new Wire(kind, owner, List.of(methods));
    }
}
