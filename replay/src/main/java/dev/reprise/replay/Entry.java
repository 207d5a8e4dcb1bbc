package dev.reprise.replay;

/** One call that a restore makes again. Every handle in an entry is a stable one. */
@SuppressWarnings("ArrayRecordComponent") // Entries are never compared, and nothing writes to their arrays.
public sealed interface Entry {
    /** The owner of what belongs to no resource. */
    long PROCESS = 0;

    /** The resource that takes this entry with it when it is destroyed. */
    default long owner() {
        return PROCESS;
    }

    /** Creates something that has a handle. */
    sealed interface Resource extends Entry {
        long handle();
    }

    /** Changes its owner, and replaces an earlier setting of the same type and slot. */
    sealed interface Setting extends Entry {
        default int slot() {
            return 0;
        }
    }

    /** A context of either kind. */
    sealed interface Context extends Resource {
        int device();

        /** Whether calls can be made in it. */
        default boolean active() {
            return true;
        }
    }

    record CreatedContext(long handle, int device, int flags) implements Context {}

    /** Outlives its last release or a reset, because the driver gives the next retain the same handle. */
    record PrimaryContext(long handle, int device, int retains, boolean active) implements Context {}

    /** Belongs to the process, as it may be set before the context exists. */
    record PrimaryFlags(int device, int flags) implements Setting {
        @Override
        public int slot() {
            return device;
        }
    }

    /** The runtime API holds a retain on a device's primary context, beyond the program's own. */
    record RuntimeRetain(int slot) implements Setting {}

    /** The contexts of the thread with this id, bottom first. */
    record ContextStack(long thread, long[] contexts) implements Setting {
        @Override
        public int slot() {
            return (int) thread;
        }
    }

    record Limit(long owner, int slot, long value) implements Setting {}

    record ContextCacheConfig(long owner, int config) implements Setting {}

    /** Keeps the image itself, since its file may not exist on the restoring host. */
    record LoadedModule(long handle, long owner, byte[] image, int[] options, long[] values) implements Resource {}

    record Function(long handle, long owner, String name) implements Resource {}

    record FunctionAttribute(long owner, int slot, int value) implements Setting {}

    record FunctionCacheConfig(long owner, int config) implements Setting {}

    record Stream(long handle, long owner, int flags, int priority) implements Resource {}

    record Event(long handle, long owner, int flags) implements Resource {}

    /**
     * An event has been recorded. No call sets an event's time, so one that a restore records again carries how much
     * older it really is than the driver thinks.
     */
    record Recorded(long owner, double ageMillis) implements Setting {}
}
