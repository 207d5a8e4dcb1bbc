package dev.reprise.gpu.arrays;

import dev.reprise.cuda.ReferenceSetting;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A module's texture or surface reference, with the calls that would set it up again. */
final class ModuleReference {
    private static final int LAST_PLAIN_FORMAT = 0x20;

    final long handle;
    final String name;
    final boolean isSurface;

    /** The latest of each kind, in the order in which they were made. */
    private final List<Change> changes = new ArrayList<>();

    /** @param array the one that it binds, if any */
    @SuppressWarnings("ArrayRecordComponent") // Never compared, and nothing writes to the array.
    record Change(
            ReferenceSetting setting,
            long[] arguments,
            @Nullable DeviceArray array) {
        boolean replaces(Change other) {
            return (binds() && other.binds())
                    || (setting == other.setting
                            && (setting != ReferenceSetting.ADDRESS_MODE || arguments[0] == other.arguments[0]));
        }

        private boolean binds() {
            return setting.bindsArray() || setting.bindsMemory();
        }
    }

    ModuleReference(long handle, String name, boolean isSurface) {
        this.handle = handle;
        this.name = name;
        this.isSurface = isSurface;
    }

    void add(Change change) {
        for (int i = changes.size() - 1; i >= 0; i--) {
            if (change.replaces(changes.get(i))) {
                changes.remove(i);
            }
        }
        changes.add(change);
    }

    /** Of a binding to an array that is gone, only the format that it brought is left. */
    List<Change> changes() {
        List<Change> valid = new ArrayList<>();
        for (Change change : changes) {
            if (!change.setting.bindsArray() || (change.array != null && !change.array.isDestroyed)) {
                valid.add(change);
            } else if (change.array != null && !isSurface && change.array.shape.format() <= LAST_PLAIN_FORMAT) {
                long[] format = {change.array.shape.format(), change.array.shape.channels()};
                valid.add(new Change(ReferenceSetting.FORMAT, format, null));
            }
        }
        return valid;
    }
}
