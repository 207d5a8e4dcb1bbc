package dev.reprise.programs;

import java.io.RandomAccessFile;
import java.lang.reflect.Field;
import java.net.Socket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** Makes the kind of state that its argument names, prints a line, and waits for the file "go" before it ends. */
public final class Unsaveable {
    static final List<Object> HELD = new ArrayList<>();

    static final class Reporter {
        final Socket socket = new Socket();
    }

    static final class Simulation {
        static {
            try {
                finish();
            } catch (InterruptedException e) {
                throw new IllegalStateException(e);
            }
        }
    }

    private Unsaveable() {}

    static void finish() throws InterruptedException {
        System.out.println("ready");
        while (!Files.exists(Path.of("go"))) {
            Thread.sleep(5);
        }
        System.out.println("unharmed");
    }

    public static void main(String[] args) throws Exception {
        switch (args[0]) {
            case "socket" -> HELD.add(new Reporter());
            case "socket-and-hook" -> {
                HELD.add(new Reporter());
                Runtime.getRuntime().addShutdownHook(new Thread(() -> System.out.println("hook")));
            }
            case "pipe" -> {
                new ProcessBuilder("mkfifo", "fifo").start().waitFor();
                HELD.add(new RandomAccessFile("fifo", "rw"));
            }
            case "native-memory" -> {
                Class<?> unsafe = Class.forName("sun.misc.Unsafe");
                Field instance = unsafe.getDeclaredField("theUnsafe");
                instance.setAccessible(true);
                unsafe.getMethod("allocateMemory", long.class).invoke(instance.get(null), 64L);
            }
            case "native-library" ->
                System.load(Files.copy(Path.of(args[1]), Path.of("libown.so"))
                        .toAbsolutePath()
                        .toString());
            case "initialiser" -> HELD.add(new Simulation());
            default -> {}
        }
        if (!args[0].equals("initialiser")) {
            finish();
        }
    }
}
