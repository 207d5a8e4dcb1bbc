package dev.reprise.gpu.journal;

import com.sun.jna.NativeLibrary;
import com.sun.jna.Platform;
import com.sun.jna.Pointer;
import dev.reprise.seam.RepriseException;
import java.util.ArrayList;
import java.util.List;

/** The images that {@code cuLinkComplete} has handed out, in host memory at fixed addresses. Not thread-safe. */
final class LinkedImages {
    /** Below the ranges of device and pinned memory. */
    private static final long START = 0x0F00_0000_0000L;

    /** No Linux has larger pages. */
    private static final long ALIGNMENT = 1 << 16;

    private static final int READ_WRITE = 0x3;
    private static final int PRIVATE_ANONYMOUS = 0x22;

    /** In the order of their addresses. */
    private final List<Image> images = new ArrayList<>();

    private final NativeLibrary libc = NativeLibrary.getInstance(Platform.C_LIBRARY_NAME);

    private record Image(long link, long address, int length) {}

    /** Returns the address of a copy that lasts as long as the link's state, or 0. */
    long add(long link, byte[] bytes) {
        Image last = images.isEmpty() ? null : images.get(images.size() - 1);
        long address = last == null ? START : (last.address + last.length + ALIGNMENT) & -ALIGNMENT;
        return map(link, address, bytes) ? address : 0;
    }

    void ended(long link) {
        for (int i = images.size() - 1; i >= 0; i--) {
            if (images.get(i).link == link) {
                Image image = images.remove(i);
                unmap(image.address, image.length);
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

    /** The address is only a hint, so that nothing else is ever replaced. */
    private boolean map(long link, long address, byte[] bytes) {
        Object[] arguments = {address, (long) bytes.length, READ_WRITE, PRIVATE_ANONYMOUS, -1, 0L};
        long mapped = libc.getFunction("mmap").invokeLong(arguments);
        if (mapped == address) {
            new Pointer(address).write(0, bytes, 0, bytes.length);
            images.add(new Image(link, address, bytes.length));
        } else if (mapped != -1) {
            unmap(mapped, bytes.length);
        }
        return mapped == address;
    }

    private void unmap(long address, long length) {
        libc.getFunction("munmap").invokeInt(new Object[] {address, length});
    }
}
