package dev.reprise.jvm.stack;

import dev.reprise.jvm.code.Unresumable;
import dev.reprise.jvm.program.Origin;
import dev.reprise.jvm.program.Program;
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

    /** The frames are outermost first. Those below the main method are a launcher's. */
    static int indexIn(List<LiveFrame> frames, Program program) {
        for (int index = 0; index < frames.size(); index++) {
            LiveFrame frame = frames.get(index);
            Origin origin = program.origin(frame.owner());
            if (origin == Origin.PROGRAM && frame.where().getMethodName().equals("main")) {
                return index;
            } else if (origin != Origin.TOOL && origin != Origin.JDK) {
                String where = origin == Origin.FOREIGN
                        ? "in a class from another class loader"
                        : "not yet in its main method";
                throw new Unresumable(where + ", at " + frame.where().toStackTraceElement());
            }
        }
        throw new Unresumable("not yet in its main method");
    }

    static Class<?> owner(Program program) {
        for (Class<?> type = program.launchedClass(); type != null; type = type.getSuperclass()) {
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
