package dev.reprise.programs;

import java.nio.file.Files;
import java.nio.file.Path;

/** Holds a test program until its test makes the file "go". */
final class Go {
    private Go() {}

    static void await() throws InterruptedException {
        System.out.println("ready");
        while (!Files.exists(Path.of("go"))) {
            Thread.sleep(5);
        }
    }
}
