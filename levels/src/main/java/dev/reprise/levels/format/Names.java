package dev.reprise.levels.format;

import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The names of folders and objects on a shelf. */
public final class Names {
    private static final String NUMBER = "(0|[1-9][0-9]{0,17})";
    private static final String SMALL = "(0|[1-9][0-9]?)";
    private static final Pattern PIECE =
            Pattern.compile("piece-([0-9a-f]{32})(?:-" + SMALL + "-" + SMALL + "-" + SMALL + ")?");
    private static final Pattern CATALOGUE = Pattern.compile("catalogue-" + NUMBER + "-" + NUMBER + "(-degraded)?");
    private static final Pattern RUN = Pattern.compile("run-" + NUMBER);

    private Names() {}

    /** A piece, or one shard of it. */
    public record PieceName(String id, Code code, int shard) {
        public boolean isWhole() {
            return code.equals(Code.NONE);
        }

        @Override
        public String toString() {
            return "piece-" + id + (isWhole() ? "" : "-" + code.data() + "-" + code.parity() + "-" + shard);
        }
    }

    /** It is degraded if some nodes of the stripes lack their shards. */
    public record CatalogueName(Edition edition, boolean isDegraded) {
        @Override
        public String toString() {
            return "catalogue-" + edition.createdMillis() + "-" + edition.number() + (isDegraded ? "-degraded" : "");
        }
    }

    /** Says that a run of the job, started then, writes to the folder. */
    public record RunName(long startedMillis) {
        @Override
        public String toString() {
            return "run-" + startedMillis;
        }
    }

    /** A job's snapshots are in the folder that is named by its id alone. */
    public static String journalFolder(String job) {
        return job + "-undo";
    }

    static @Nullable PieceName piece(String name) {
        Matcher parts = PIECE.matcher(name);
        if (!parts.matches()) {
            return null;
        } else if (parts.group(2) == null) {
            return new PieceName(parts.group(1), Code.NONE, 0);
        }
        Code code = new Code(Integer.parseInt(parts.group(2)), Integer.parseInt(parts.group(3)));
        int shard = Integer.parseInt(parts.group(4));
        return code.isValid() && shard < code.shards() ? new PieceName(parts.group(1), code, shard) : null;
    }

    static @Nullable CatalogueName catalogue(String name) {
        Matcher parts = CATALOGUE.matcher(name);
        return parts.matches()
                ? new CatalogueName(
                        new Edition(Long.parseLong(parts.group(1)), Long.parseLong(parts.group(2))),
                        parts.group(3) != null)
                : null;
    }

    static @Nullable RunName run(String name) {
        Matcher parts = RUN.matcher(name);
        return parts.matches() ? new RunName(Long.parseLong(parts.group(1))) : null;
    }
}
