package dev.reprise.gpu.jcuda;

import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Reads the {@code CUjit_option}s of a call that loads a module, with their values taken as integers. */
public final class JitOptions {
    private JitOptions() {}

    /** From a {@code jcuda.driver.JITOptions}. */
    public static Map<Integer, Integer> of(@Nullable Object jitOptions) {
        Map<Integer, Integer> options = new LinkedHashMap<>();
        if (jitOptions != null
                && Fields.get(Fields.find(jitOptions.getClass(), "jcuda.driver.JITOptions", "map"), jitOptions)
                        instanceof Map<?, ?> map) {
            for (Map.Entry<?, ?> option : map.entrySet()) {
                options.put((Integer) option.getKey(), option.getValue() instanceof Integer value ? value : 0);
            }
        }
        return options;
    }

    /** From an {@code int[]} and a pointer to as many words. */
    public static Map<Integer, Integer> of(int count, @Nullable Object keys, @Nullable Object values) {
        Map<Integer, Integer> options = new LinkedHashMap<>();
        if (keys instanceof int[] names && values != null) {
            for (int i = 0; i < Math.min(count, names.length); i++) {
                options.put(names[i], (int) Pointers.word(values, i));
            }
        }
        return options;
    }
}
