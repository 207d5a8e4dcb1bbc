package dev.reprise.programs;

import java.io.FileInputStream;
import java.lang.reflect.Field;
import java.net.Socket;
import java.nio.channels.FileChannel;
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

    static Path someFile() {
        return Path.of(System.getProperty("java.home"), "release");
    }

    public static void main(String[] args) throws Exception {
        switch (args[0]) {
            case "socket" -> HELD.add(new Reporter());
            case "input-file" -> HELD.add(new FileInputStream(someFile().toFile()));
            case "mapped-file" -> {
                try (FileChannel channel = FileChannel.open(someFile())) {
                    HELD.add(channel.map(FileChannel.MapMode.READ_ONLY, 0, 8));
                }
            }
            case "output-file" -> Files.writeString(Path.of("results.txt"), "partial");
            case "socket-and-hook" -> {
                HELD.add(new Reporter());
                Runtime.getRuntime().addShutdownHook(new Thread(() -> System.out.println("hook")));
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
