package dev.reprise.storage;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class HostMemoryTest {
    @TempDir
    Path root;

    private void write(String file, String text) throws IOException {
        Files.createDirectories(root.resolve(file).getParent());
        Files.writeString(root.resolve(file), text);
    }

    @BeforeEach
    void machine() throws IOException {
        write("proc/meminfo", "MemTotal: 900 kB\nMemFree: 1 kB\nMemAvailable:     500 kB\n");
    }

    @Test
    void withoutALimitItIsWhatTheKernelCallsAvailable() throws IOException {
        write("proc/self/cgroup", "0::/\n");
        assertEquals(500 << 10, HostMemory.available(root));
    }

    @Test
    void aLimitFurtherUpCountsAndItsPageCacheDoesNot() throws IOException {
        write("proc/self/cgroup", "0::/slurm/job/task\n");
        write("sys/fs/cgroup/slurm/job/task/memory.max", "max\n");
        write("sys/fs/cgroup/slurm/job/memory.max", "10000\n");
        write("sys/fs/cgroup/slurm/job/memory.current", "9000\n");
        write("sys/fs/cgroup/slurm/job/memory.stat", "anon 6000\ninactive_file 3000\n");
        assertEquals(4000, HostMemory.available(root));
    }

    @Test
    void theOlderControlGroupsCountToo() throws IOException {
        write("proc/self/cgroup", "5:cpu:/\n4:memory:/job\n");
        write("sys/fs/cgroup/memory/job/memory.limit_in_bytes", "10000\n");
        write("sys/fs/cgroup/memory/job/memory.usage_in_bytes", "7000\n");
        assertEquals(3000, HostMemory.available(root));
    }
}
