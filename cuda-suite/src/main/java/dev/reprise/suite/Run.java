package dev.reprise.suite;

import java.io.BufferedReader;
import java.io.IOException;
import java.lang.ProcessBuilder.Redirect;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;

/** A program from its start to its end, in a directory of its own, through all the processes that carry it. */
final class Run {
    private static final int SUSPENDED = 143;
    private static final int PATIENCE_SECONDS = 180;
    private static final String OUTCOME = "reprise: checkpoint ";

    private final Path directory;
    private final int devices;
    private final StringBuilder said = new StringBuilder();
    private String refusal = "";

    Run(Path directory, int devices) throws IOException {
        this.directory = Files.createDirectories(directory);
        this.devices = devices;
    }

    String output() throws IOException {
        return Files.readString(outputFile());
    }

    /** Answers each cut with this signal, and returns whether that suspended the program. */
    boolean start(List<String> command, String signal) throws IOException, InterruptedException {
        ProcessBuilder builder = new ProcessBuilder(command)
                .directory(directory.toFile())
                .redirectOutput(Redirect.appendTo(outputFile().toFile()));
        builder.environment().put("REPRISE_EMULATOR_DEVICES", Integer.toString(devices));
        Process process = builder.start();
        CompletableFuture.delayedExecutor(PATIENCE_SECONDS, TimeUnit.SECONDS)
                .execute(process.toHandle()::destroyForcibly);
        try (BufferedReader errors = process.errorReader()) {
            for (String line = errors.readLine(); line != null; line = errors.readLine()) {
                follow(line, process.pid(), signal);
            }
            checkRefusal();
            int status = process.waitFor();
            if (status != 0 && status != SUSPENDED) {
                throw failure("ended with status " + status);
            }
            return status == SUSPENDED;
        } finally {
            process.destroyForcibly();
        }
    }

    private void follow(String line, long pid, String signal) throws IOException, InterruptedException {
        if (line.equals(Steps.CUT) || line.startsWith(Steps.REFUSED)) {
            checkRefusal();
            said.setLength(0);
            refusal = line.equals(Steps.CUT) ? "" : line.substring(Steps.REFUSED.length());
            String kill = "kill -" + (refusal.isEmpty() ? signal : "USR1") + " " + pid;
            new ProcessBuilder("sh", "-c", kill).start().waitFor();
            return;
        }
        said.append("\n    ").append(line);
        if (line.startsWith(OUTCOME)) {
            int number = 1;
            while (Files.exists(directory.resolve(Steps.pass(number)))) {
                number++;
            }
            Files.createFile(directory.resolve(Steps.pass(number)));
        }
    }

    /** A refusal may have many lines, so it is judged when the next cut or the end has come. */
    private void checkRefusal() {
        if (said.indexOf(OUTCOME + "failed") >= 0 == refusal.isEmpty() || said.indexOf(refusal) < 0) {
            throw failure(refusal.isEmpty() ? "was refused" : "was not refused for '" + refusal + "'");
        }
        refusal = "";
        if (said.indexOf(OUTCOME + "failed") >= 0) {
            said.setLength(0);
        }
    }

    private Path outputFile() {
        return directory.resolveSibling(directory.getFileName() + ".out");
    }

    private Failure failure(String what) {
        return new Failure("the run '" + directory.getFileName() + "' " + what + said);
    }
}
