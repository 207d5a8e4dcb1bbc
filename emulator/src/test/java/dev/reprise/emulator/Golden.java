package dev.reprise.emulator;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.zip.CRC32;

/**
 * The files in {@code golden/}: lines of {@code case = result}, as a real GPU gave them. Run {@link #main} on one,
 * without the agent, to record them again.
 */
public final class Golden {
    static final List<String> FILES = List.of("instructions", "kernels", "calls");

    private Golden() {}

    /** Writes the files into the directory that the argument names. */
    public static void main(String[] arguments) throws IOException {
        for (String file : FILES) {
            List<String> lines = new ArrayList<>();
            observe(file).forEach((name, result) -> lines.add(name + " = " + result));
            Files.write(Path.of(arguments[0], file + ".txt"), lines);
        }
    }

    static Map<String, String> recorded(String file) {
        Map<String, String> results = new LinkedHashMap<>();
        Gpu.resource("golden/" + file + ".txt")
                .lines()
                .map(line -> line.split(" = ", 2))
                .forEach(parts -> results.put(parts[0], parts[1]));
        return results;
    }

    static Map<String, String> observe(String file) {
        try (Gpu gpu = new Gpu()) {
            return switch (file) {
                case "instructions" ->
                    checksums(Snippets.run(gpu, List.copyOf(recorded(file).keySet())));
                case "kernels" -> checksums(Corpus.runAll(gpu));
                default -> new Calls(gpu).observe();
            };
        }
    }

    private static Map<String, String> checksums(Map<String, long[]> outputs) {
        Map<String, String> checksums = new LinkedHashMap<>();
        outputs.forEach((name, output) -> {
            ByteBuffer bytes = ByteBuffer.allocate(8 * output.length);
            bytes.asLongBuffer().put(output);
            CRC32 checksum = new CRC32();
            checksum.update(bytes);
            checksums.put(name, HexFormat.of().toHexDigits((int) checksum.getValue()));
        });
        return checksums;
    }
}
