package dev.reprise.emulator.device;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.reprise.emulator.base.Lacking;
import dev.reprise.emulator.base.Raw;
import dev.reprise.emulator.base.Result;
import dev.reprise.emulator.ptx.Parser;
import java.util.ArrayList;
import java.util.List;

/** Links PTX by joining its text, so the inputs' private names must differ. The image is PTX too. */
public final class Links {
    private static final int PTX = 1;

    private final Machine machine;

    private record Link(Context context, StringBuilder text, List<Long> images) implements Handles.Owned {}

    Links(Machine machine) {
        this.machine = machine;
    }

    public long create() {
        synchronized (machine) {
            return machine.handles.add(new Link(machine.contexts.current(), new StringBuilder(), new ArrayList<>()));
        }
    }

    public void add(long handle, int type, byte[] input) {
        synchronized (machine) {
            Link link = machine.handles.get(handle, Link.class);
            Result.INVALID_VALUE.unless(link.images.isEmpty(), "the link is complete");
            if (type != PTX) {
                throw Lacking.feature("a linker for anything but PTX");
            }
            String text = new String(input, ISO_8859_1).replace("\0", "");
            Result.INVALID_IMAGE.unless(text.contains(".version"), "the input is not PTX");
            Parser.parse(text);
            link.text.append(text).append('\n');
        }
    }

    /** Native memory that lasts until the link is destroyed. */
    public Place complete(long handle) {
        synchronized (machine) {
            Link link = machine.handles.get(handle, Link.class);
            Result.INVALID_HANDLE.unless(link.images.isEmpty(), "the link is complete");
            byte[] image = (link.text + "\0").getBytes(ISO_8859_1);
            long address = Raw.allocate(image.length);
            Raw.copy(image, Raw.BYTES, null, address, image.length);
            link.images.add(address);
            return new Place(null, address, image.length, null);
        }
    }

    public void destroy(long handle) {
        synchronized (machine) {
            machine.handles.get(handle, Link.class).images.forEach(Raw::free);
            machine.handles.remove(handle);
        }
    }
}
