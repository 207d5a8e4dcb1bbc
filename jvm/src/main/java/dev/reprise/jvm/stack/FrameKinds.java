package dev.reprise.jvm.stack;

import dev.reprise.jvm.code.Unresumable;
import dev.reprise.jvm.program.JdkTypes;
import dev.reprise.jvm.program.Program;
import dev.reprise.jvm.vm.LiveFrame;
import java.io.PrintStream;
import java.util.Set;

/** Decides which frames can be resumed. */
final class FrameKinds {
    /** Beyond those whose objects are plain. */
    private static final Set<String> JDK_CLASSES = Set.of(
            "java.io.PipedInputStream",
            "java.io.PipedOutputStream",
            "java.io.PipedReader",
            "java.io.PipedWriter",
            "java.lang.Thread",
            "java.lang.ThreadLocal",
            "java.lang.ThreadLocal$SuppliedThreadLocal",
            "java.lang.ref.ReferenceQueue",
            "java.security.AccessController",
            "java.util.TimerThread");

    private FrameKinds() {}

    static void check(LiveFrame frame, MethodName method, Program program) {
        if (frame.where().isNativeMethod()) {
            throw new Unresumable("in a call from native code");
        }
        String why =
                switch (program.origin(frame.owner())) {
                    case PROGRAM -> null;
                    case JDK ->
                        isPlain(frame.owner()) && !method.isConstructor()
                                ? null
                                : "in a part of the JDK that Reprise cannot resume";
                    case BINDING -> "in the middle of a JCuda call";
                    case TOOL -> "in a Java agent's code";
                    case FOREIGN -> "in a class that was made at run time or came from another class loader";
                };
        if (why != null) {
            throw new Unresumable(why);
        }
    }

    private static boolean isPlain(Class<?> owner) {
        // The frames of System.out hold its insides, which a restored JVM has afresh.
        return owner != PrintStream.class
                && (JdkTypes.isPlain(owner)
                        || owner.getPackageName().startsWith("java.util.concurrent")
                        || JDK_CLASSES.contains(owner.getName()));
    }
}
