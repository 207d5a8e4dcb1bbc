package dev.reprise.gpu;

import dev.reprise.seam.Region;
import dev.reprise.seam.RegionSink;
import dev.reprise.seam.RegionSource;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** Keeps each region in a file. Like a storage worker, it has ports to all regions open on one buffer at once. */
public record DirectoryStore(Path directory) implements RegionSink, RegionSource {
    private static final int STAGING = 64 << 10;

    @Override
    public void write(List<? extends Region> regions) {
        transfer(regions, true);
    }

    @Override
    public void read(List<? extends Region> regions) {
        transfer(regions, false);
    }

    @Override
    public boolean has(String name) {
        return Files.exists(file(name));
    }

    @Override
    public long size(String name) {
        return file(name).toFile().length();
    }

    private Path file(String name) {
        return directory.resolve(name.replace('/', '-'));
    }

    private void transfer(List<? extends Region> regions, boolean save) {
        ByteBuffer staging =
                ByteBuffer.allocateDirect(STAGING + 4096).alignedSlice(4096).slice(0, STAGING);
        for (Region region : regions) {
            try (Region.Port port = region.open(staging)) {
                byte[] bytes = save ? new byte[(int) region.size()] : Files.readAllBytes(file(region.name()));
                // An odd size and place, so that copies start and end inside allocations.
                for (int offset = 0, at = 3; offset < bytes.length; offset += STAGING - at) {
                    int length = Math.min(STAGING - at, bytes.length - offset);
                    if (save) {
                        port.drain(offset, at, length);
                        staging.get(at, bytes, offset, length);
                    } else {
                        staging.put(at, bytes, offset, length);
                        port.fill(offset, at, length);
                    }
                }
                if (save) {
                    Files.write(file(region.name()), bytes);
                }
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        }
    }
}
