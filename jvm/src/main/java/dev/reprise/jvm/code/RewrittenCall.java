package dev.reprise.jvm.code;

import java.util.List;

/**
 * A call in a method as it runs.
 *
 * @param original what {@link Entry#call} names it, or {@link #ADDED}
 * @param isBypass whether it goes through a method handle of Reprise's
 * @param wrappers as for the entry that made the bypass
 */
public record RewrittenCall(int original, boolean isBypass, List<String> wrappers) {
    public static final int ADDED = Integer.MIN_VALUE;

    public static RewrittenCall plain(int original) {
        return new RewrittenCall(original, false, List.of());
    }
}
