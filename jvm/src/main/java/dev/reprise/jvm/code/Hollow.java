package dev.reprise.jvm.code;

import dev.reprise.jvm.program.Origin;
import dev.reprise.jvm.program.Program;
import dev.reprise.jvm.stream.Input;
import dev.reprise.jvm.stream.Output;
import java.lang.reflect.Constructor;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.List;
import java.util.Timer;
import java.util.stream.Stream;
import org.objectweb.asm.Type;

/**
 * The verifier lets a constructor go on only once it has called its superclass's. So a resumed one runs on a throwaway
 * object, and first makes a hollow call of that: one which does nothing but the same, up to the JDK's first class.
 *
 * @param descriptor the constructor of {@code owner} that may be called hollow; empty for none
 * @param superDescriptor the constructor of its superclass that it is to call
 */
public record Hollow(String owner, String descriptor, String superDescriptor) {
    /** For a class and each of its superclasses in the program. */
    public static List<Hollow> chain(Class<?> first, String descriptor, Program program) {
        List<Hollow> chain = new ArrayList<>();
        String called = descriptor;
        for (Class<?> type = first; program.origin(type) != Origin.JDK; type = type.getSuperclass()) {
            String next = Type.getConstructorDescriptor(superConstructor(type, program));
            chain.add(new Hollow(type.getName(), called, next));
            called = next;
        }
        return chain;
    }

    private static Constructor<?> superConstructor(Class<?> type, Program program) {
        Class<?> parent = type.getSuperclass();
        boolean isRewritable = program.origin(parent) == Origin.PROGRAM;
        // One that is not hollow really runs, so it must need no arguments and do no harm.
        return Stream.of(parent.getDeclaredConstructors())
                .filter(candidate -> isRewritable || (candidate.getParameterCount() == 0 && parent != Timer.class))
                .filter(candidate -> canCall(type, candidate))
                .min((first, second) ->
                        Type.getConstructorDescriptor(first).compareTo(Type.getConstructorDescriptor(second)))
                .orElseThrow(() -> new Unresumable("in a constructor of a class that extends " + parent.getName()));
    }

    private static boolean canCall(Class<?> type, Constructor<?> constructor) {
        int modifiers = constructor.getModifiers();
        Class<?> parent = constructor.getDeclaringClass();
        return Modifier.isPrivate(modifiers)
                ? type.isNestmateOf(parent)
                : Modifier.isPublic(modifiers)
                        || Modifier.isProtected(modifiers)
                        || type.getPackageName().equals(parent.getPackageName());
    }

    public void write(Output out) {
        out.writeText(owner);
        out.writeText(descriptor);
        out.writeText(superDescriptor);
    }

    public static Hollow read(Input in) {
        return new Hollow(in.readText(), in.readText(), in.readText());
    }
}
