package dev.reprise.agent.job;

import dev.reprise.levels.Level;
import dev.reprise.levels.Policy;
import dev.reprise.levels.Shelves;
import dev.reprise.levels.format.Code;
import dev.reprise.levels.format.SecretText;
import dev.reprise.levels.peer.Address;
import dev.reprise.levels.shelf.Shelf;
import dev.reprise.seam.RepriseException;
import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * The options about the levels beyond the job's own store.
 *
 * @param values as given, checked, and in a form that means the same on any node
 */
public record LevelOptions(Map<String, String> values) {
    public static final LevelOptions NONE = new LevelOptions(Map.of());
    public static final String PARTNERS = "partners";
    public static final String GLOBAL = "global";
    public static final String SECRET_FILE = "secret-file";
    public static final String OFF = "off";

    private static final String STRIPES = "stripes";
    private static final String GRACE = "grace";
    private static final String EVERY = ".every";
    private static final String KEEP = ".keep";
    private static final List<String> LEVELS = List.of(PARTNERS, STRIPES, GLOBAL);

    static boolean has(String key) {
        return LEVELS.contains(key) || LEVELS.contains(levelOf(key)) || key.equals(SECRET_FILE) || key.equals(GRACE);
    }

    /** The level whose cadence or retention this is; else empty. */
    private static String levelOf(String key) {
        return key.endsWith(EVERY) || key.endsWith(KEEP) ? key.substring(0, key.lastIndexOf('.')) : "";
    }

    LevelOptions with(String key, String value) {
        Map<String, String> changed = new TreeMap<>(values);
        boolean isOff = value.equalsIgnoreCase(OFF) && (LEVELS.contains(key) || key.equals(SECRET_FILE));
        changed.put(key, isOff ? OFF : checked(key, value));
        return new LevelOptions(changed);
    }

    private static String checked(String key, String value) {
        return switch (key) {
            case PARTNERS -> Address.join(addresses(value));
            case STRIPES -> {
                Code code = code(value);
                yield code.data() + "+" + code.parity();
            }
            case GLOBAL ->
                value.matches("\\w+:/.*")
                        ? bucket(value)
                        : Values.path(key, value).toString();
            case SECRET_FILE -> Values.path(key, value).toString();
            default ->
                key.endsWith(KEEP) || (key.endsWith(EVERY) && isCount(value))
                        ? Integer.toString(Values.count(key, value))
                        : Values.duration(key, value).toMillis() + "ms";
        };
    }

    private static boolean isCount(String value) {
        return value.matches("-?[0-9]+");
    }

    private static List<Address> addresses(String value) {
        try {
            return Address.parseAll(value);
        } catch (IllegalArgumentException e) {
            throw new Options.Invalid("partners=" + value + " is not a list of peers: " + e.getMessage()
                    + ". Write it as in partners=node1:7413+node2:7413.");
        }
    }

    private static Code code(String value) {
        Matcher parts = Pattern.compile("([0-9]{1,4}) *\\+ *([0-9]{1,4})").matcher(value);
        Code code = parts.matches()
                ? new Code(Integer.parseInt(parts.group(1)), Integer.parseInt(parts.group(2)))
                : Code.NONE;
        if (!code.isValid()) {
            throw new Options.Invalid("stripes=" + value + " is not 1 to " + Code.MOST_DATA
                    + " nodes for data plus 1 to " + Code.MOST_PARITY + " for parity. Write it as in stripes=4+2.");
        }
        return code;
    }

    private static String bucket(String value) {
        if (!value.matches("(?i)s3://[\\w.-]+(/.*)?")) {
            throw new Options.Invalid(
                    "global=" + value + " is neither a directory nor s3://BUCKET/PREFIX. For an S3 server "
                            + "other than Amazon's, name the bucket here, and the server in AWS_ENDPOINT_URL.");
        }
        return Shelves.S3_SCHEME + value.substring(Shelves.S3_SCHEME.length());
    }

    /** Empty if it is not given, or is off. */
    public String text(String key) {
        String value = values.getOrDefault(key, OFF);
        return value.equals(OFF) ? "" : value;
    }

    public boolean isAny() {
        return !text(PARTNERS).isEmpty() || !text(GLOBAL).isEmpty();
    }

    public List<Address> partners() {
        return text(PARTNERS).isEmpty() ? List.of() : addresses(text(PARTNERS));
    }

    public Duration grace() {
        return Values.duration(GRACE, values.getOrDefault(GRACE, "60s"));
    }

    /** Null if there is none, which only a global directory can do without. */
    public @Nullable String secret() {
        Path file = text(SECRET_FILE).isEmpty() ? null : Path.of(text(SECRET_FILE));
        if (file != null && Files.exists(file) && !Files.isRegularFile(file)) {
            throw new RepriseException(
                    file + " is not a regular file, and the secret is read more than once. Use a file, or "
                            + SecretText.VARIABLE + ".");
        }
        String neededBy = !text(PARTNERS).isEmpty() ? "A job with partners" : isInS3() ? "A global store in S3" : null;
        return SecretText.find(file, neededBy);
    }

    private boolean isInS3() {
        return text(GLOBAL).startsWith(Shelves.S3_SCHEME);
    }

    /** These, which a snapshot recorded, as a restore's options and environment change them. */
    public LevelOptions overriddenBy(LevelOptions given) {
        Map<String, String> changed = new TreeMap<>(values);
        if (!System.getenv().getOrDefault(SecretText.VARIABLE, "").isBlank()) {
            changed.remove(SECRET_FILE);
        }
        changed.putAll(given.values);
        return new LevelOptions(changed);
    }

    /** As {@link #overriddenBy}. Partners that are too few for the stripes only say where to look. */
    public LevelOptions restoredWith(LevelOptions given) {
        LevelOptions changed = overriddenBy(given);
        boolean areTooFew = !given.values.containsKey(STRIPES) && changed.fullCopies() < 0;
        return areTooFew ? changed.with(PARTNERS, text(PARTNERS)) : changed;
    }

    private int fullCopies() {
        return text(STRIPES).isEmpty() || text(PARTNERS).isEmpty()
                ? partners().size()
                : partners().size() - code(text(STRIPES)).shards();
    }

    /** Throws unless they fit together, and what they need is on this node. */
    public void check(File jar, Path store) {
        if (!text(GLOBAL).isEmpty()
                && !isInS3()
                && Path.of(text(GLOBAL)).normalize().startsWith(store.normalize())) {
            throw new Options.Invalid("global=" + text(GLOBAL)
                    + " would be lost with dir=, as it lies in it. Name a directory that all nodes share.");
        }
        for (String key : values.keySet()) {
            String level = key.equals(STRIPES) && !text(key).isEmpty() ? PARTNERS : levelOf(key);
            if (!level.isEmpty() && !values.containsKey(level)) {
                throw new Options.Invalid(
                        "The option " + key + " has no use without " + level + "=. Add that, or drop it.");
            }
        }
        if (fullCopies() < 0) {
            throw new Options.Invalid("stripes=" + text(STRIPES) + " takes "
                    + code(text(STRIPES)).shards() + " partners, and partners= names "
                    + partners().size() + ". Name more, or choose smaller stripes.");
        }
        checkNode(jar);
    }

    /** Throws unless what they need is on this node. */
    public void checkNode(File jar) {
        if (isAny()) {
            String unused = secret();
        }
        if (isInS3()) {
            Path unused = Shelves.s3Jar(jar.toPath());
        }
    }

    /** The last partners hold the stripes, and any before them a full copy each. */
    public List<Level> open(Shelves shelves) {
        List<Shelf> peers = partners().stream().map(shelves::partner).toList();
        List<Level> levels = new ArrayList<>();
        peers.subList(0, fullCopies())
                .forEach(peer -> levels.add(new Level(Code.NONE, List.of(peer), policy(PARTNERS, "1"))));
        if (fullCopies() < peers.size()) {
            levels.add(new Level(code(text(STRIPES)), peers.subList(fullCopies(), peers.size()), policy(STRIPES, "1")));
        }
        if (!text(GLOBAL).isEmpty()) {
            levels.add(new Level(
                    Code.NONE, List.of(shelves.global(text(GLOBAL))), policy(GLOBAL, peers.isEmpty() ? "1" : "1h")));
        }
        return levels;
    }

    private Policy policy(String level, String usualCadence) {
        String every = values.getOrDefault(level + EVERY, usualCadence);
        int keep = Integer.parseInt(values.getOrDefault(level + KEEP, "2"));
        return isCount(every)
                ? new Policy(Integer.parseInt(every), Duration.ZERO, keep)
                : new Policy(1, Values.duration(level + EVERY, every), keep);
    }
}
