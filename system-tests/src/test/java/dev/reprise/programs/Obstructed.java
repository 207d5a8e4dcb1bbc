package dev.reprise.programs;

import java.net.Socket;
import java.nio.file.Files;
import java.nio.file.Path;

/** Has an obstacle in its heap and one outside it, or else stays in a class initialiser, until there is a file "go". */
public final class Obstructed {
    static Socket socket;

    static final class Slow {
        static final int VALUE = awaitGo();

        private Slow() {}
    }

    private Obstructed() {}

    static int awaitGo() {
        try {
            Go.await();
            return 1;
        } catch (InterruptedException e) {
            throw new IllegalStateException(e);
        }
    }

    public static void main(String[] args) throws Exception {
        if (args[0].equals("twice")) {
            socket = new Socket();
            Path library = Path.of(System.getProperty("java.home"), "lib", "libsyslookup.so");
            System.load(
                    Files.copy(library, Path.of("libown.so")).toAbsolutePath().toString());
        }
        int step = args[0].equals("initialiser") ? Slow.VALUE : awaitGo();
        Steps.print("unharmed " + step);
    }
}
