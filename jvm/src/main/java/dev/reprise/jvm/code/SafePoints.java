package dev.reprise.jvm.code;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Gives a class of the program its safe points, where {@link MethodScan} finds that they belong. This runs as each class
 * loads, so ASM sees only the few that need more than {@link PollSplicer} does.
 */
public final class SafePoints {
    static final String HOOK = "dev/reprise/hooks/SafePoint";
    static final String POLL = "loop";

    private SafePoints() {}

    /** Returns the same array if the class plainly needs none. */
    public static byte[] addTo(byte[] original) {
        return addTo(original, true);
    }

    static byte[] addTo(byte[] original, boolean maySplice) {
        RawClass type = new RawClass(original);
        List<MethodScan> scans = new ArrayList<>();
        List<Integer> plainBootstraps = new ArrayList<>();
        boolean hasPolls = false;
        boolean mayBlock = false;
        for (RawClass.Method method : type.methods()) {
            MethodScan scan = new MethodScan(type, method);
            if (scan.hasPolls() || scan.mayBlock() || !scan.plainBootstraps.isEmpty()) {
                scans.add(scan);
                plainBootstraps.addAll(scan.plainBootstraps);
                hasPolls |= scan.hasPolls();
                mayBlock |= scan.mayBlock();
            }
        }
        byte[] spliced = !hasPolls ? original : maySplice ? PollSplicer.addTo(type, scans) : null;
        boolean mayRepeat = plainBootstraps.size() > 1 && mayRepeatLambda(type, plainBootstraps);
        if (spliced != null && !mayBlock && !mayRepeat) {
            return spliced;
        }
        Map<String, MethodScan> toRewrite = new HashMap<>();
        for (MethodScan scan : scans) {
            if (spliced == null || scan.mayBlock() || (mayRepeat && !scan.plainBootstraps.isEmpty())) {
                toRewrite.put(type.signature(scan.method), scan);
            }
        }
        return HookWriter.rewrite(spliced == null ? original : spliced, toRewrite, spliced == null);
    }

    /** Whether two of these calls have the same second of three arguments, which for a lambda is its target. */
    private static boolean mayRepeatLambda(RawClass type, List<Integer> bootstraps) {
        int[] entries = type.bootstrapMethods();
        char[] buffer = new char[type.reader.getMaxStringLength()];
        Set<Object> targets = new HashSet<>();
        for (int bootstrap : bootstraps) {
            int count = entries[bootstrap] + 2;
            if (type.u2(count) == 3 && !targets.add(type.reader.readConst(type.u2(count + 4), buffer))) {
                return true;
            }
        }
        return false;
    }
}
