package dev.reprise.files.os;

import com.sun.jna.Native;
import com.sun.jna.Pointer;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Queue;

/** The C library's {@code DIR} at an address. */
public record Dir(long address) {
    private static final int D_NAME = 19;

    public static Dir open(Path path) throws IOException {
        long address = Libc.opendir(Libc.string(path));
        return new Dir(Libc.check(address == 0 ? -1 : address, path));
    }

    public Fd fd() {
        return Fd.of(Libc.dirfd(address));
    }

    /** Adds the names that are left. If it fails, those that it has read are in the queue. */
    public void drainTo(Queue<byte[]> names) throws IOException {
        while (true) {
            Native.setLastError(0);
            long entry = Libc.readdir(address);
            if (entry == 0) {
                Libc.check(Native.getLastError() == 0 ? 0 : -1, "readdir");
                return;
            }
            Pointer name = new Pointer(entry + D_NAME);
            names.add(name.getByteArray(0, (int) name.indexOf(0, (byte) 0)));
        }
    }
}
