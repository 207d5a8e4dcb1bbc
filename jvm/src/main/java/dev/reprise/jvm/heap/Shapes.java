package dev.reprise.jvm.heap;

import dev.reprise.jvm.program.JdkTypes;
import dev.reprise.jvm.program.Origin;
import dev.reprise.jvm.program.Program;
import dev.reprise.jvm.vm.Internals;
import java.lang.ref.Reference;
import java.lang.ref.ReferenceQueue;
import java.nio.Buffer;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Decides whether a class's objects can be saved, and by which {@link Shape}. */
final class Shapes {
    private Shapes() {}

    static Shape of(Class<?> type, Program program) {
        if (type.isArray()) {
            return new ArrayShape(type);
        } else if (type == String.class) {
            return new StringShape();
        } else if (type == Class.class) {
            return new ClassShape(program);
        } else if (BoxShape.TYPES.contains(type)) {
            return new BoxShape(type);
        } else if (Buffer.class.isAssignableFrom(type)) {
            return new BufferShape(type);
        } else if (Reference.class.isAssignableFrom(type)) {
            return new ReferenceShape(type);
        } else if (ReferenceQueue.class.isAssignableFrom(type)) {
            return new QueueShape(type);
        } else if (type == ThreadLocalsShape.MAP) {
            return new ThreadLocalsShape();
        }
        return Throwable.class.isAssignableFrom(type) ? new ThrowableShape(type) : new InstanceShape(type);
    }

    /** Why no object of this class can be saved, as words that follow "is"; null if they can. */
    static @Nullable String obstacle(Class<?> type, Program program) {
        String what = "a " + type.getTypeName();
        String why = type.isHidden() && !LambdaClasses.isLambda(type)
                ? "which was made at run time"
                : whyNotLoadable(type, program);
        if (why != null) {
            return what + ", a class " + why;
        }
        if (type.isArray() || type.isHidden() || type == Class.class || BoxShape.TYPES.contains(type)) {
            return null;
        }
        if (program.isLaunchers(type)
                && !Fields.ofInstances(type, field -> true).layout().isEmpty()) {
            return what + ", which belongs to the program's launcher";
        }
        if (!Internals.isInitialised(type)) {
            return what + ", a class whose initialiser has failed";
        }
        for (Class<?> owner = type; owner != null; owner = owner.getSuperclass()) {
            if (Program.isJdk(owner) && !JdkTypes.isPlain(owner)) {
                boolean hasState =
                        !DeclaredFields.of(owner, false, field -> true).isEmpty() || owner == ClassLoader.class;
                if (owner == type ? hasState || !anyoneMayMake(type) : hasState) {
                    return owner == type ? what : what + ", which extends " + owner.getName();
                }
            }
        }
        return null;
    }

    /** Then an object without fields, such as a service's provider, is no singleton, and any other will do. */
    private static boolean anyoneMayMake(Class<?> type) {
        return Arrays.stream(type.getConstructors()).anyMatch(constructor -> constructor.getParameterCount() == 0);
    }

    static @Nullable String whyNotLoadable(Class<?> type, Program program) {
        Origin origin = program.origin(type);
        if (origin == Origin.TOOL && !program.isLaunchers(type)) {
            return "which belongs to a Java agent";
        }
        return origin == Origin.FOREIGN ? "which was made at run time or came from another class loader" : null;
    }
}
