package dev.reprise.jvm.stack;

import dev.reprise.jvm.program.Program;
import dev.reprise.jvm.vm.Internals;
import dev.reprise.seam.RepriseException;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.UndeclaredThrowableException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Makes the method handles by which restored frames reach their callees. */
final class Bypasses {
    private final Program program;
    private final Map<String, MethodHandle> made = new HashMap<>();

    Bypasses(Program program) {
        this.program = program;
    }

    MethodHandle of(Place place) {
        String key =
                place.callee().key() + place.entry().bypass() + place.entry().wrappers();
        return made.computeIfAbsent(key, unused -> make(place));
    }

    private MethodHandle make(Place place) {
        MethodType wanted = MethodType.fromMethodDescriptorString(place.entry().bypass(), null);
        try {
            MethodHandle handle = exact(place.callee(), wanted.parameterCount()).asFixedArity();
            for (String wrapper : place.entry().wrappers()) {
                handle = wrapping(handle, wrapper);
            }
            return handle.asType(wanted);
        } catch (RuntimeException | Error e) {
            throw e;
        } catch (Throwable e) {
            throw new RepriseException(
                    "The method " + place.callee().key() + " is gone. Restore with the JDK and the program "
                            + "that the snapshot was taken from.",
                    e);
        }
    }

    private MethodHandle exact(MethodName callee, int argumentCount) throws Throwable {
        Class<?> owner = program.load(callee.owner());
        MethodType type = MethodType.fromMethodDescriptorString(callee.descriptor(), program.loader());
        if (callee.isConstructor()) {
            MethodHandle initialise = initialiser(owner, type);
            return argumentCount == type.parameterCount() + 1 ? initialise : returningLast(initialise);
        }
        return argumentCount == type.parameterCount()
                ? Internals.lookup().findStatic(owner, callee.name(), type)
                : Internals.lookup().findSpecial(owner, callee.name(), type, owner);
    }

    /** Runs a constructor on an object that exists, as {@code super(...)} does. The JDK has no public way to. */
    private static MethodHandle initialiser(Class<?> owner, MethodType type) throws Throwable {
        Class<?> direct = Internals.jdkClass("java.lang.invoke.DirectMethodHandle");
        Class<?> memberName = Internals.jdkClass("java.lang.invoke.MemberName");
        Object member = Internals.get(
                Internals.lookup().findConstructor(owner, type),
                Internals.jdkClass(direct.getName() + "$Constructor"),
                "initMethod");
        Class<?> lambdaForm = Internals.jdkClass("java.lang.invoke.LambdaForm");
        Object form = Internals.lookup()
                .findStatic(direct, "preparedLambdaForm", MethodType.methodType(lambdaForm, memberName))
                .invoke(member);
        return (MethodHandle) Internals.lookup()
                .findConstructor(
                        direct,
                        MethodType.methodType(void.class, MethodType.class, lambdaForm, memberName, boolean.class))
                .invoke(type.insertParameterTypes(0, owner), form, member, false);
    }

    /** Takes one more argument, and returns it. */
    private static MethodHandle returningLast(MethodHandle handle) {
        MethodHandle last = MethodHandles.dropArguments(
                MethodHandles.identity(Object.class), 0, handle.type().parameterList());
        return MethodHandles.foldArguments(last, handle);
    }

    /** What the handle throws is wrapped as the glue would have. Only the JDK's frames come between. */
    private MethodHandle wrapping(MethodHandle handle, String wrapper) throws ReflectiveOperationException {
        List<String> words = List.of(wrapper.split(" "));
        boolean isProxy = words.get(0).equals(Glue.PROXY);
        List<Class<?>> passing = new ArrayList<>(isProxy ? List.of(Error.class, RuntimeException.class) : List.of());
        words.subList(1, words.size()).forEach(name -> passing.add(program.load(name)));
        MethodHandle wrap = MethodHandles.lookup()
                .findStatic(
                        Bypasses.class,
                        "wrap",
                        MethodType.methodType(Throwable.class, boolean.class, List.class, Throwable.class));
        MethodHandle rethrow = MethodHandles.filterArguments(
                MethodHandles.throwException(handle.type().returnType(), Throwable.class),
                0,
                MethodHandles.insertArguments(wrap, 0, isProxy, passing));
        return MethodHandles.catchException(handle, Throwable.class, rethrow);
    }

    @SuppressWarnings("UnusedMethod") // It is called through a handle.
    private static Throwable wrap(boolean isProxy, List<Class<?>> passing, Throwable thrown) {
        if (passing.stream().anyMatch(type -> type.isInstance(thrown))) {
            return thrown;
        }
        return isProxy ? new UndeclaredThrowableException(thrown) : new InvocationTargetException(thrown);
    }
}
