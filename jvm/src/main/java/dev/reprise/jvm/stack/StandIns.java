package dev.reprise.jvm.stack;

import dev.reprise.jvm.code.Unresumable;
import dev.reprise.jvm.program.Origin;
import dev.reprise.jvm.program.Program;
import dev.reprise.jvm.vm.Internals;
import java.lang.reflect.Modifier;
import java.lang.reflect.Proxy;

/** Empty objects on which to call a method that has no further use for its {@code this}, which the JVM has dropped. */
final class StandIns {
    private StandIns() {}

    /** A class that {@link #make} takes, whose objects have the methods of {@code owner}. */
    static Class<?> classFor(Class<?> owner, Program program) {
        if (!Modifier.isAbstract(owner.getModifiers())) {
            return owner;
        }
        for (Class<?> type : program.loadedClasses()) {
            if (owner.isAssignableFrom(type)
                    && !Modifier.isAbstract(type.getModifiers())
                    && !type.isHidden()
                    && Internals.isInitialised(type)
                    && (program.origin(type) == Origin.PROGRAM || program.origin(type) == Origin.JDK)) {
                return type;
            }
        }
        if (!owner.isInterface()) {
            throw new Unresumable("in a method of an object whose class came from another class loader");
        }
        // Only lambdas implement it.
        return owner;
    }

    static Object make(Class<?> type) {
        return type.isInterface()
                ? Proxy.newProxyInstance(
                        type.getClassLoader(), new Class<?>[] {type}, (proxy, method, arguments) -> null)
                : Internals.allocate(type);
    }
}
