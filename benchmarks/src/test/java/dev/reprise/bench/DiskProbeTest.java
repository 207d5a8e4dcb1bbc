package dev.reprise.bench;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.AnnotatedElementContext;
import org.junit.jupiter.api.extension.ExtensionContext;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.api.io.TempDirFactory;

class DiskProbeTest {
    /** The usual temporary directory may be a tmpfs, which has no direct I/O before Linux 6.6. */
    static final class InTarget implements TempDirFactory {
        @Override
        public Path createTempDirectory(AnnotatedElementContext element, ExtensionContext extension)
                throws IOException {
            return Files.createTempDirectory(Path.of("target"), "disk");
        }
    }

    @TempDir(factory = InTarget.class)
    Path directory;

    @Test
    void writesTheBytesAskedForInWholePages() throws IOException {
        DiskProbe probe = new DiskProbe((1 << 20) - 5);
        probe.write(directory);
        probe.read(directory);
        assertEquals(
                1 << 20,
                Arrays.stream(directory.toFile().listFiles())
                        .mapToLong(File::length)
                        .sum());
    }

    @Test
    void readingFewerBytesThanAskedForIsAnError() throws IOException {
        new DiskProbe(1 << 16).write(directory);
        assertThrows(IOException.class, () -> new DiskProbe(1 << 17).read(directory));
    }
}
