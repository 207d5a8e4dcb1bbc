package dev.reprise.jvm.code;

/**
 * A call in a method that has been given entries.
 *
 * @param original the ordinal of the original call that it is or stands for, or {@link #ADDED}
 * @param isBypass whether it goes through a method handle that only forwards
 */
public record RewrittenCall(int original, boolean isBypass) {
    public static final int ADDED = -1;
}
