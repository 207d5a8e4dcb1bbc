package dev.reprise.programs;

import static dev.reprise.programs.Steps.print;

import java.io.IOException;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Proxy;
import java.lang.reflect.UndeclaredThrowableException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntFunction;
import java.util.function.IntSupplier;

/** Prints one line from under each indirect kind of call, and then what came of the calls. */
public final class Calls {
    private static int constructed;

    abstract static class Base extends ArrayList<Integer> {
        final int inBase;

        Base(String name, long weight) {
            constructed++;
            add(1);
            inBase = print("in the constructor of " + name) + (int) weight;
        }
    }

    static final class Simulation extends Base {
        final int inOwn;

        Simulation(int steps) {
            this(steps, "a superclass");
            print("after this(...)");
        }

        private Simulation(int steps, String name) {
            super(name, 10L * steps);
            synchronized (this) {
                add(print("in a constructor, under a monitor"));
            }
            inOwn = steps;
        }

        @Override
        public String toString() {
            return super.toString() + inBase + " " + inOwn;
        }
    }

    final class Inner {
        final int line = print("in a field's initialiser");

        @Override
        public String toString() {
            return line + name;
        }
    }

    record Checked(int line) {
        Checked {
            line += print("in a record's constructor");
        }
    }

    interface Task {
        int run(boolean isDeclared) throws IOException;
    }

    private final String name = " of the outer object";

    static int twice(int value) {
        return 2 * value + print("called indirectly");
    }

    static void fail() throws IOException {
        throw new IOException("failed at " + print("about to throw"));
    }

    static void constructors(List<Object> results) throws Exception {
        results.add(new Simulation(3));
        results.add(List.of(new Calls().new Inner(), new Checked(5)));
        IntFunction<Checked> reference = Checked::new;
        results.add(reference.apply(7));
        results.add(Checked.class.getDeclaredConstructor(int.class).newInstance(9));
    }

    static void reflection(List<Object> results) throws Exception {
        results.add(Calls.class.getDeclaredMethod("twice", int.class).invoke(null, 4));
        try {
            Calls.class.getDeclaredMethod("fail").invoke(null);
        } catch (InvocationTargetException e) {
            results.add(e.getCause().toString());
        }
    }

    static void proxies(List<Object> results) {
        ClassLoader loader = Calls.class.getClassLoader();
        IntSupplier supplier = (IntSupplier) Proxy.newProxyInstance(
                loader, new Class<?>[] {IntSupplier.class}, (proxy, method, arguments) -> twice(5));
        results.add(supplier.getAsInt());
        Task task = (Task) Proxy.newProxyInstance(loader, new Class<?>[] {Task.class}, (proxy, method, arguments) -> {
            print("in a proxy's handler");
            throw arguments[0].equals(true) ? new IOException("declared") : new Exception("undeclared");
        });
        for (boolean isDeclared : List.of(true, false)) {
            try {
                task.run(isDeclared);
            } catch (IOException | UndeclaredThrowableException e) {
                results.add(e + " " + e.getCause());
            }
        }
    }

    static MethodHandle twiceHandle() throws ReflectiveOperationException {
        return MethodHandles.lookup().findStatic(Calls.class, "twice", MethodType.methodType(int.class, int.class));
    }

    static void handles(List<Object> results) throws Throwable {
        results.add((int) twiceHandle().invokeExact(6));
        results.add((int) MethodHandles.insertArguments(twiceHandle(), 0, 7).invokeExact());
        results.add(twiceHandle().invoke((Object) 8));
        results.add((long) twiceHandle().invoke(9));
        results.add(twiceHandle().invokeWithArguments(10));
    }

    public static void main(String[] args) throws Throwable {
        List<Object> results = new ArrayList<>();
        constructors(results);
        reflection(results);
        proxies(results);
        handles(results);
        System.out.println(results + " " + constructed);
    }
}
