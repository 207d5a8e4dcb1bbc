package dev.reprise.jvm.stack;

import dev.reprise.jvm.code.Unresumable;
import dev.reprise.jvm.program.Program;
import dev.reprise.jvm.vm.Internals;
import dev.reprise.jvm.vm.LiveFrame;
import dev.reprise.seam.RepriseException;
import java.lang.reflect.Method;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Type;

/** The method with which the main thread enters the program. */
final class MainMethod {
    private MainMethod() {}

    /** The frames are outermost first. */
    static int indexIn(List<LiveFrame> frames, Program program) {
        if (!frames.get(0).where().getMethodName().equals("main")) {
            throw new Unresumable(
                    "not yet in its main method, at " + frames.get(0).where().toStackTraceElement());
        }
        return 0;
    }

    static @Nullable Class<?> launchedClass() {
        return (Class<?>) Internals.getStatic(Internals.jdkClass("sun.launcher.LauncherHelper"), "appClass");
    }

    static Class<?> owner(Program program) {
        for (Class<?> type = launchedClass(); type != null; type = type.getSuperclass()) {
            if (find(type) != null) {
                return type;
            }
        }
        throw new RepriseException("The main thread has ended, and its main method cannot be found. Start the "
                + "program with the java command.");
    }

    static MethodName nameIn(Class<?> owner) {
        return new MethodName(owner.getName(), "main", Type.getMethodDescriptor(Objects.requireNonNull(find(owner))));
    }

    /** The one with arguments comes first, as for the launcher. */
    private static @Nullable Method find(Class<?> type) {
        Method found = null;
        for (Method method : type.getDeclaredMethods()) {
            List<Class<?>> parameters = List.of(method.getParameterTypes());
            if (method.getName().equals("main")
                    && (parameters.equals(List.of(String[].class)) || (parameters.isEmpty() && found == null))) {
                found = method;
            }
        }
        return found;
    }
}
