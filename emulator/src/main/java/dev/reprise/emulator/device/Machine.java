package dev.reprise.emulator.device;

import org.jspecify.annotations.Nullable;

/** The emulated host: its devices and everything created on them. Its monitor guards all of that state. */
public final class Machine {
    private static @Nullable Machine instance;

    public final Devices devices;
    public final Contexts contexts = new Contexts(this);
    public final Allocations allocations = new Allocations(this);
    public final VirtualMemory virtualMemory = new VirtualMemory(this);
    public final Blas blas = new Blas(this);
    public final Links links = new Links(this);
    public final Copies copies = new Copies(this);
    public final Scans scans = new Scans(this);
    public final Modules modules = new Modules(this);
    public final Functions functions = new Functions(this);
    public final Streams streams = new Streams(this);
    public final Events events = new Events(this);
    public final CudaArrays arrays = new CudaArrays(this);
    public final Graphs graphs = new Graphs(this);
    public final GraphExecs execs = new GraphExecs(this);
    public final Captures captures = new Captures(this);
    public final Pools pools = new Pools(this);
    public final Peers peers = new Peers(this);
    public final RuntimeApi runtime = new RuntimeApi(this);

    final Handles handles = new Handles();
    final AddressSpace addresses = new AddressSpace();

    private Machine() {
        long mebibytes = setting("REPRISE_EMULATOR_MEMORY_MIB", 4096, 1, 1 << 20);
        devices = new Devices(this, setting("REPRISE_EMULATOR_DEVICES", 1, 0, 16), mebibytes << 20);
    }

    /** The one machine of this process. */
    public static synchronized Machine machine() {
        if (instance == null) {
            instance = new Machine();
        }
        return instance;
    }

    private static int setting(String name, int fallback, int least, int most) {
        String text = System.getenv(name);
        if (text == null || text.isEmpty()) {
            return fallback;
        }
        String remedy = name + " is '" + text + "'. Set it to a whole number from " + least + " to " + most + ".";
        try {
            int value = Integer.parseInt(text);
            if (value < least || value > most) {
                throw new IllegalArgumentException(remedy);
            }
            return value;
        } catch (NumberFormatException e) {
            throw new IllegalArgumentException(remedy, e);
        }
    }
}
