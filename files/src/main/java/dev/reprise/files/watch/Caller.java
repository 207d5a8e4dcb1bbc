package dev.reprise.files.watch;

import dev.reprise.jvm.program.Origin;
import dev.reprise.jvm.program.Program;
import java.lang.StackWalker.StackFrame;
import java.util.Iterator;
import java.util.function.Function;
import java.util.stream.Stream;

/** Tells whose call into the JDK has led to a hook. */
final class Caller implements Function<Stream<StackFrame>, Boolean> {
    private final Program program;

    Caller(Program program) {
        this.program = program;
    }

    boolean isProgram() {
        return StackWalker.getInstance(StackWalker.Option.RETAIN_CLASS_REFERENCE)
                .walk(this);
    }

    /** The JDK alone on a stack works for the program, as when it deletes files on exit or closes a log. */
    @Override
    public Boolean apply(Stream<StackFrame> stack) {
        boolean isPastHook = false;
        for (Iterator<StackFrame> frames = stack.iterator(); frames.hasNext(); ) {
            Class<?> type = frames.next().getDeclaringClass();
            if (Program.isJdk(type)) {
                isPastHook = true;
                if (type.getName().startsWith("jdk.jfr.")) {
                    return false;
                }
            } else if (isPastHook) {
                Origin origin = program.origin(type);
                return origin != Origin.TOOL && origin != Origin.BINDING;
            }
        }
        return true;
    }
}
