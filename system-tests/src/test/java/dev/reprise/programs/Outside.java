package dev.reprise.programs;

import java.lang.reflect.Field;
import java.net.Socket;
import java.util.ArrayList;
import java.util.List;

/** Holds the kind of thing that its argument names at its first line, and has let go of it at its second. */
public final class Outside {
    static final List<Object> HELD = new ArrayList<>();

    record Block(long size, long address) {}

    private Outside() {}

    public static void main(String[] args) throws Exception {
        AutoCloseable release = take(args[0]);
        Steps.print("holding");
        release.close();
        HELD.clear();
        Steps.print("released");
        Steps.print("done");
    }

    private static AutoCloseable take(String kind) throws Exception {
        if (kind.equals("socket")) {
            HELD.add(new Socket());
            return () -> ((Socket) HELD.get(0)).close();
        } else if (kind.equals("child")) {
            HELD.add(new ProcessBuilder("cat").start());
            return () -> ((Process) HELD.get(0)).destroyForcibly().waitFor();
        }
        Class<?> type = Class.forName("sun.misc.Unsafe");
        Field instance = type.getDeclaredField("theUnsafe");
        instance.setAccessible(true);
        Object unsafe = instance.get(null);
        HELD.add(new Block(
                64, (Long) type.getMethod("allocateMemory", long.class).invoke(unsafe, 64L)));
        return () -> type.getMethod("freeMemory", long.class).invoke(unsafe, ((Block) HELD.get(0)).address());
    }
}
