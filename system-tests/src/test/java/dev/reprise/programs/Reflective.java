package dev.reprise.programs;

import static java.lang.invoke.MethodType.methodType;

import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle.AccessMode;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicIntegerFieldUpdater;
import java.util.function.IntSupplier;

/** Keeps the objects of reflection and of {@code java.lang.invoke}. */
public final class Reflective {
    @Retention(RetentionPolicy.RUNTIME)
    @interface Tag {
        String value();
    }

    @Tag("pair")
    record Pair<T extends Comparable<T>>(Map<String, ? extends T[]> first, int second) {}

    static class Base {
        String who() {
            return "base";
        }
    }

    static final class Counter extends Base {
        static long total;
        volatile int count;

        @Override
        String who() {
            return "counter";
        }

        static MethodHandles.Lookup lookup() {
            return MethodHandles.lookup();
        }
    }

    /** Its test leaves this class's file out. */
    public static final class Absent {}

    static final class Optional {
        static Absent shared;
        static int calls;
        Absent absent;
        long uses;
    }

    private Reflective() {}

    public static void main(String[] args) throws Throwable {
        Probes probes = new Probes();
        members(probes);
        handles(probes);
        adapters(probes);
        probes.run();
    }

    private static void members(Probes probes) throws Exception {
        Class<?> pair = Pair.class;
        Method clone = ArrayList.class.getMethod("clone");
        Field theUnsafe = Class.forName("sun.misc.Unsafe").getDeclaredField("theUnsafe");
        theUnsafe.setAccessible(true);
        AtomicInteger calls = new AtomicInteger();
        Object proxy = Proxy.newProxyInstance(
                Reflective.class.getClassLoader(),
                new Class<?>[] {IntSupplier.class},
                (self, method, arguments) -> calls.incrementAndGet());
        ClassValue<AtomicInteger> uses = new ClassValue<>() {
            @Override
            protected AtomicInteger computeValue(Class<?> type) {
                return new AtomicInteger();
            }
        };
        probes.add("method", clone, held -> held.invoke(new ArrayList<>(List.of(1))));
        probes.add("bridges", StringBuilder.class.getMethods(), held -> Arrays.toString(held)
                .length());
        probes.add("accessible", theUnsafe, held -> held.get(null).getClass());
        probes.add("unsafe", theUnsafe.get(null), held -> held.getClass().getMethod("pageSize"));
        probes.add("constructor", pair.getDeclaredConstructors()[0], held -> held.newInstance(null, 2));
        probes.add("parameter", Pair.class.getDeclaredConstructors()[0].getParameters()[0], held -> held);
        probes.add("component", Pair.class.getRecordComponents()[0], held -> held.getAccessor());
        probes.add("generic", Pair.class.getDeclaredField("first").getGenericType(), held -> held);
        probes.add("variable", pair.getTypeParameters()[0], held -> held.getBounds()[0]);
        probes.add(
                "annotation",
                Pair.class.getAnnotation(Tag.class),
                held -> held.equals(Pair.class.getAnnotation(Tag.class)));
        probes.add("JDK's annotation", Tag.class.getAnnotation(Retention.class), held -> held);
        probes.add("package", Pair.class.getPackage(), held -> held.equals(Pair.class.getPackage()));
        probes.add("module", String.class.getModule(), held -> held.equals(String.class.getModule()));
        probes.add("own module", Pair.class.getModule(), held -> held.equals(Pair.class.getModule()));
        probes.add("domain", Pair.class.getProtectionDomain(), held -> held.getCodeSource());
        probes.add("loader", ClassLoader.getPlatformClassLoader(), ClassLoader::getName);
        probes.add("proxy", (IntSupplier) proxy, IntSupplier::getAsInt);
        probes.add("proxy class", proxy.getClass(), held -> held.isInstance(proxy));
        probes.add(
                "class value",
                uses,
                held -> held.get(Pair.class).incrementAndGet() + " "
                        + held.get(int.class).incrementAndGet());
        probes.add("missing class", new Optional(), held -> ++held.uses + " " + ++Optional.calls);
    }

    private static void adapters(Probes probes) throws Exception {
        MethodHandles.Lookup lookup = MethodHandles.lookup();
        MethodHandle next = lookup.findVirtual(AtomicInteger.class, "incrementAndGet", methodType(int.class))
                .bindTo(new AtomicInteger());
        MethodHandle divide = lookup.findStatic(Math.class, "floorDiv", methodType(long.class, long.class, int.class));
        MethodHandle size = lookup.findVirtual(List.class, "size", methodType(int.class));
        MethodHandle asList = lookup.findStatic(Arrays.class, "asList", methodType(List.class, Object[].class));
        MethodHandle fallBack =
                MethodHandles.dropArguments(MethodHandles.constant(long.class, -1L), 0, Exception.class);
        probes.add("bound", next, held -> (int) held.invokeExact());
        probes.add("interface", size, held -> held.invoke(List.of(1)));
        probes.add(
                "generic type",
                divide.asType(divide.type().generic()),
                held -> held.invokeExact((Object) 9L, (Object) 2));
        probes.add("spread", divide.asSpreader(Object[].class, 2), held -> held.invoke(new Object[] {9L, 4}));
        probes.add(
                "many bound",
                MethodHandles.insertArguments(
                        asList.asType(methodType(List.class, double.class, float.class, long.class)), 0, 1.0, 2f, 3L),
                held -> held.invoke());
        probes.add("collected", MethodHandles.collectArguments(divide, 1, next), held -> held.invoke(600L));
        probes.add(
                "caught", MethodHandles.catchException(divide, Exception.class, fallBack), held -> held.invoke(1L, 0));
        probes.add(
                "guarded",
                MethodHandles.guardWithTest(
                        MethodHandles.identity(boolean.class),
                        MethodHandles.dropArguments(next, 0, boolean.class),
                        MethodHandles.empty(methodType(int.class, boolean.class))),
                held -> held.invoke(true) + " " + held.invoke(false));
        probes.add("invoker", MethodHandles.exactInvoker(next.type()), held -> held.invoke(next));
        probes.add(
                "of a VarHandle",
                MethodHandles.arrayElementVarHandle(int[].class).toMethodHandle(AccessMode.GET),
                held -> held.invoke(new int[] {4}, 0));
    }

    private static void handles(Probes probes) throws Exception {
        MethodHandles.Lookup lookup = Counter.lookup();
        Counter counter = new Counter();
        byte[] bytes = new byte[8];
        probes.add("lookup", lookup, held -> held + " " + held.lookupModes());
        probes.add("type", methodType(int.class, Pair.class), held -> held.equals(methodType(int.class, Pair.class)));
        probes.add("virtual", lookup.findVirtual(Base.class, "who", methodType(String.class)), held ->
                (String) held.invokeExact((Base) counter));
        probes.add("special", lookup.findSpecial(Base.class, "who", methodType(String.class), Counter.class), held ->
                (String) held.invokeExact(counter));
        probes.add(
                "inherited",
                lookup.findVirtual(Counter.class, "equals", methodType(boolean.class, Object.class)),
                held -> (boolean) held.invokeExact(counter, (Object) counter));
        probes.add(
                "varargs",
                lookup.findStatic(Arrays.class, "asList", methodType(List.class, Object[].class)),
                held -> held.invoke(1, 2));
        probes.add("new", lookup.findConstructor(ArrayList.class, methodType(void.class)), held -> held.invoke());
        probes.add("getter", lookup.findGetter(Counter.class, "count", int.class), held -> held.invoke(counter));
        probes.add(
                "setter",
                lookup.findStaticSetter(Counter.class, "total", long.class),
                held -> held.invoke(Counter.total + 5));
        probes.add(
                "field", lookup.findVarHandle(Counter.class, "count", int.class), held -> held.getAndAdd(counter, 1));
        probes.add(
                "static", lookup.findStaticVarHandle(Counter.class, "total", long.class), held -> held.getAndAdd(1L));
        probes.add(
                "element",
                MethodHandles.arrayElementVarHandle(byte[].class),
                held -> held.getAndAdd(bytes, 0, (byte) 1));
        probes.add(
                "view",
                MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.BIG_ENDIAN),
                held -> held.get(bytes, 0));
        probes.add(
                "updater",
                AtomicIntegerFieldUpdater.newUpdater(Counter.class, "count"),
                held -> held.incrementAndGet(counter));
    }
}
