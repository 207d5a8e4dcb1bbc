package dev.reprise.hooks;

import java.lang.invoke.CallSite;
import java.lang.invoke.LambdaMetafactory;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.util.Collections;
import java.util.Map;
import java.util.WeakHashMap;

/** Tells apart the objects of one method reference that a class has in several places, as their classes do not. */
public final class Lambdas {
    private static final Map<Class<?>, Integer> REPEATS = Collections.synchronizedMap(new WeakHashMap<>());

    private Lambdas() {}

    /** Links a later place just as the JDK would. It captures nothing. */
    public static CallSite repeat(
            MethodHandles.Lookup caller,
            String name,
            MethodType factory,
            MethodType erased,
            MethodHandle target,
            MethodType actual,
            int earlier)
            throws Throwable {
        CallSite site = LambdaMetafactory.metafactory(caller, name, factory, erased, target, actual);
        REPEATS.put(site.getTarget().invoke().getClass(), earlier);
        return site;
    }

    /** For a class that a restore has made for such a place. */
    public static void note(Class<?> lambda, int earlier) {
        REPEATS.put(lambda, earlier);
    }

    /** How many places with the same method reference come before the one that made this class. */
    public static int earlier(Class<?> lambda) {
        return REPEATS.getOrDefault(lambda, 0);
    }
}
