package dev.reprise.emulator.device;

import dev.reprise.cuda.ArrayDriver;
import dev.reprise.cuda.NodeParams;
import dev.reprise.emulator.base.Raw;
import dev.reprise.emulator.base.Result;

/** Copies and memsets. Each checks its ranges at once, and looks them up again when its turn comes. */
public final class Copies {
    /** In place of a stream: the call is not one of the {@code Async} kind. */
    public static final long SYNCHRONOUS = -1;

    private static final int PATTERN_BYTES = 4096;

    private final Machine machine;

    private enum Kind {
        DEVICE,
        PINNED,
        PAGEABLE
    }

    Copies(Machine machine) {
        this.machine = machine;
    }

    public void copy(Place to, Place from, long bytes, long stream) {
        copy(to, bytes, from, bytes, bytes, 1, stream);
    }

    public void copy(Place to, long toPitch, Place from, long fromPitch, long width, long height, long stream) {
        copy(new Grid(to, toPitch, height), new Grid(from, fromPitch, height), width, height, 1, stream);
    }

    public void copy(Grid to, Grid from, long width, long height, long depth, long streamHandle) {
        synchronized (machine) {
            Stream stream = stream(streamHandle);
            if (width == 0 || height == 0 || depth == 0) {
                return;
            }
            Kind target = check(to.start(), to.pitch(), width, to.span(height, depth));
            Kind source = check(from.start(), from.pitch(), width, from.span(height, depth));
            stream.enqueue(Operation.copy(to, from, width, height, depth), () -> {
                for (long z = 0; z < depth; z++) {
                    for (long y = 0; y < height; y++) {
                        move(resolve(to.row(y, z), target), resolve(from.row(y, z), source), width);
                    }
                }
            });
            // A copy within device memory never blocks the host, and one with pageable memory always does.
            boolean blocks = streamHandle == SYNCHRONOUS
                    ? target != Kind.DEVICE || source != Kind.DEVICE
                    : target == Kind.PAGEABLE || source == Kind.PAGEABLE;
            if (blocks && stream.capture == null) {
                stream.synchronize();
            }
        }
    }

    /** The copy of a graph's node. */
    public void copy(NodeParams node, long stream) {
        long[] w = node.words();
        copy(
                end(node, NodeParams.TARGET),
                end(node, NodeParams.SOURCE),
                w[NodeParams.WIDTH],
                w[NodeParams.HEIGHT],
                w[NodeParams.DEPTH],
                stream);
    }

    /** Orders a copy after the work of two contexts, and before their later work. 0 is the current context. */
    public void betweenPeers(long to, long from, Runnable copy) {
        synchronized (machine) {
            for (long context : new long[] {to, from}) {
                machine.handles
                        .get(machine.contexts.resolve(context), Context.class)
                        .drain();
            }
            copy.run();
            stream(SYNCHRONOUS).synchronize();
        }
    }

    /** As {@link #betweenPeers}, for the primary contexts of two devices. */
    public void betweenDevices(int to, int from, Runnable copy) {
        synchronized (machine) {
            betweenPeers(machine.contexts.primaryHandle(to), machine.contexts.primaryHandle(from), copy);
        }
    }

    /** Sets rows of {@code width} elements. */
    public void set(
            long address, long pitch, long value, int elementBytes, long width, long height, long streamHandle) {
        synchronized (machine) {
            Stream stream = stream(streamHandle);
            if (width == 0 || height == 0) {
                return;
            }
            long bytes = width * elementBytes;
            long stride = height == 1 ? bytes : pitch;
            Result.INVALID_VALUE.unless(
                    (address | stride) % elementBytes == 0, "a memset must be aligned to its elements");
            Kind target = check(Place.at(address), stride, bytes, height);
            stream.enqueue(Operation.set(address, pitch, value, elementBytes, width, height), () -> {
                Place pattern = Place.of(new byte[(int) Math.min(bytes, PATTERN_BYTES)]);
                for (int at = 0; at < pattern.room(); at += elementBytes) {
                    Raw.put(pattern.array(), pattern.offset() + at, elementBytes, value);
                }
                for (long row = 0; row < height; row++) {
                    for (long at = 0; at < bytes; at += PATTERN_BYTES) {
                        move(Place.at(address + row * stride + at), pattern, Math.min(bytes - at, PATTERN_BYTES));
                    }
                }
            });
            if (streamHandle == SYNCHRONOUS && target == Kind.PINNED) {
                stream.synchronize();
            }
        }
    }

    private Grid end(NodeParams node, int end) {
        long[] w = node.words();
        if (!node.isArray(end)) {
            return new Grid(Place.at(node.start(end)), w[end + NodeParams.PITCH], w[end + NodeParams.ROWS]);
        }
        ArrayDriver.Box box = new ArrayDriver.Box(
                w[end], w[end + 1], w[end + 2], w[NodeParams.WIDTH], w[NodeParams.HEIGHT], w[NodeParams.DEPTH]);
        return machine.arrays.grid(w[node.place(end)], box);
    }

    private Stream stream(long handle) {
        return machine.streams.get(handle == SYNCHRONOUS ? 0 : handle);
    }

    private Kind check(Place place, long pitch, long width, long height) {
        Result.INVALID_VALUE.unless(
                width > 0 && height > 0 && pitch >= width && pitch <= (1L << 48) / height,
                "a size is out of range, or a row is wider than its pitch");
        long bytes = (height - 1) * pitch + width;
        boolean mapped = place.array() == null && (place.room() == 0 || machine.addresses.find(place.offset()) != null);
        if (!mapped) {
            if (bytes > place.room()) {
                throw Result.INVALID_VALUE.because("the host buffer has " + place.room() + " bytes left, not " + bytes);
            }
            return Kind.PAGEABLE;
        }
        Mapping mapping = machine.addresses.accessible(place.offset(), Result.INVALID_VALUE);
        while (mapping.end() - place.offset() < bytes) {
            if (mapping.kind != Mapping.Kind.VIRTUAL) {
                throw Result.INVALID_VALUE.at(
                        place.offset(), "has fewer than " + bytes + " bytes left in its allocation");
            }
            mapping = machine.addresses.accessible(mapping.end(), Result.INVALID_VALUE);
        }
        return mapping.isHost() ? Kind.PINNED : Kind.DEVICE;
    }

    private static Place resolve(Place place, Kind kind) {
        return kind == Kind.PAGEABLE ? place : Place.at(place.offset());
    }

    void move(Place to, Place from, long bytes) {
        long done = 0;
        while (done < bytes) {
            Place target = host(to.plus(done));
            Place source = host(from.plus(done));
            long step = Math.min(bytes - done, Math.min(target.room(), source.room()));
            Raw.copy(source.array(), source.offset(), target.array(), target.offset(), step);
            done += step;
        }
    }

    /** The host memory behind a place, up to the end of its mapping. */
    private Place host(Place place) {
        if (place.room() > 0) {
            return place;
        }
        Mapping mapping = machine.addresses.accessible(place.offset(), Result.ILLEGAL_ADDRESS);
        return new Place(null, mapping.host, mapping.bytes, null).plus(place.offset() - mapping.start);
    }
}
