package dev.reprise.gpu.journal;

import com.sun.jna.Pointer;
import dev.reprise.gpu.os.Libc;
import dev.reprise.seam.RepriseException;
import java.util.ArrayList;
import java.util.List;

/** The images that {@code cuLinkComplete} has handed out, in host memory at fixed addresses. Not thread-safe. */
final class LinkedImages {
    /** Below the ranges of device and pinned memory. */
    private static final long START = 0x0F00_0000_0000L;

    /** In the order of their addresses. */
    private final List<Image> images = new ArrayList<>();

    private record Image(long link, long address, int length) {}

    /** Returns the address of a copy that lasts as long as the link's state, or 0. */
    long add(long link, byte[] bytes) {
        Image last = images.isEmpty() ? null : images.get(images.size() - 1);
        long address = last == null ? START : (last.address + last.length + Libc.PAGE) & -Libc.PAGE;
        return map(link, address, bytes) ? address : 0;
    }

    void ended(long link) {
        for (int i = images.size() - 1; i >= 0; i--) {
            if (images.get(i).link == link) {
                Image image = images.remove(i);
                Libc.munmap(image.address, image.length);
            }
        }
    }

    /** Each image's link, address and bytes. */
    Object save() {
        List<Object> saved = new ArrayList<>();
        for (Image image : images) {
            saved.add(
                    new Object[] {image.link, image.address, new Pointer(image.address).getByteArray(0, image.length)});
        }
        return saved.toArray();
    }

    void load(Object saved) {
        for (Object each : (Object[]) saved) {
            Object[] fields = (Object[]) each;
            if (!map((Long) fields[0], (Long) fields[1], (byte[]) fields[2])) {
                throw new RepriseException("Cannot give an image from cuLinkComplete its old address, 0x"
                        + Long.toHexString((Long) fields[1]) + ". Remove whatever maps memory there, such as a"
                        + " preloaded library or options for the JVM's heap that the first run did not have.");
            }
        }
    }

    private boolean map(long link, long address, byte[] bytes) {
        boolean isFree = Libc.claim(address, bytes.length);
        if (isFree) {
            new Pointer(address).write(0, bytes, 0, bytes.length);
            images.add(new Image(link, address, bytes.length));
        }
        return isFree;
    }
}
