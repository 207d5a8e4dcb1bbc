package dev.reprise.jvm.program;

import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** The classes that were loaded at one moment. */
final class Census {
    private final Class<?>[] all;
    private final Program program;
    private final Map<Origin, List<Class<?>>> byOrigin = new EnumMap<>(Origin.class);

    Census(Class<?>[] all, Program program) {
        this.all = all;
        this.program = program;
    }

    Class<?>[] all() {
        return all;
    }

    /** Without arrays and hidden classes. */
    synchronized List<Class<?>> of(Origin origin) {
        if (byOrigin.isEmpty()) {
            for (Origin each : Origin.values()) {
                byOrigin.put(each, new ArrayList<>());
            }
            for (Class<?> type : all) {
                add(type);
            }
        }
        return Objects.requireNonNull(byOrigin.get(origin));
    }

    private void add(Class<?> type) {
        if (!type.isArray() && !type.isHidden()) {
            Objects.requireNonNull(byOrigin.get(program.origin(type))).add(type);
        }
    }
}
