package dev.reprise.agent.crac;

import java.lang.reflect.InvocationTargetException;
import java.util.List;
import java.util.Objects;

/** Calls {@code org.crac}, which only the program's class loaders can see. */
final class Api {
    static final String CHECKPOINT_EXCEPTION = "org.crac.CheckpointException";
    static final String RESTORE_EXCEPTION = "org.crac.RestoreException";

    private Api() {}

    /** Calls one of a resource's two methods, and returns what went wrong. */
    static List<Throwable> call(Object resource, String method) {
        try {
            Class<?> user = resource.getClass();
            Object global =
                    type("org.crac.Core", user).getMethod("getGlobalContext").invoke(null);
            type("org.crac.Resource", user)
                    .getMethod(method, type("org.crac.Context", user))
                    .invoke(resource, global);
            return List.of();
        } catch (InvocationTargetException e) {
            return unwrap(Objects.requireNonNull(e.getCause()));
        } catch (ReflectiveOperationException | RuntimeException | Error e) {
            return List.of(e);
        }
    }

    static Exception exception(String name, Class<?> core, List<Throwable> causes) throws ReflectiveOperationException {
        Exception exception =
                type(name, core).asSubclass(Exception.class).getConstructor().newInstance();
        causes.forEach(exception::addSuppressed);
        return exception;
    }

    /** A nested context gathers its own resources' exceptions, and those are passed on in its place. */
    private static List<Throwable> unwrap(Throwable failure) {
        String name = failure.getClass().getName();
        boolean onlyGathers = (name.equals(CHECKPOINT_EXCEPTION) || name.equals(RESTORE_EXCEPTION))
                && failure.getMessage() == null
                && failure.getSuppressed().length > 0;
        return onlyGathers ? List.of(failure.getSuppressed()) : List.of(failure);
    }

    private static Class<?> type(String name, Class<?> user) throws ClassNotFoundException {
        return Class.forName(name, false, user.getClassLoader());
    }
}
