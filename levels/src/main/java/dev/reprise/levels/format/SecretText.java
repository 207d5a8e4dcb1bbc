package dev.reprise.levels.format;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.attribute.PosixFilePermission.GROUP_WRITE;
import static java.nio.file.attribute.PosixFilePermission.OTHERS_READ;
import static java.nio.file.attribute.PosixFilePermission.OTHERS_WRITE;

import dev.reprise.seam.RepriseException;
import dev.reprise.storage.Failures;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Finds the secret that jobs and peers share. It loads no cryptography, so a job's own JVM can check it. */
public final class SecretText {
    public static final String VARIABLE = "REPRISE_SECRET";

    /** Whoever reaches a peer's port can try guesses at leisure. */
    private static final int LEAST_LENGTH = 16;

    private static final int MOST_FILE_BYTES = 4096;
    private static final String RECIPE = "Make one with: head -c 24 /dev/urandom | base64";

    private SecretText() {}

    /**
     * From the file if one is named, and else from the environment.
     *
     * @param neededBy null if there need be none
     */
    public static @Nullable String find(@Nullable Path file, @Nullable String neededBy) {
        String text = file != null ? read(file) : System.getenv().getOrDefault(VARIABLE, "");
        text = text.replace("\uFEFF", "").strip();
        if (text.isEmpty() && file == null) {
            if (neededBy == null) {
                return null;
            }
            throw missing(neededBy);
        } else if (text.length() < LEAST_LENGTH) {
            throw new RepriseException("The secret in " + (file != null ? file : VARIABLE) + " has under "
                    + LEAST_LENGTH + " characters, so it could be guessed. " + RECIPE);
        } else if (!US_ASCII.newEncoder().canEncode(text) || text.indexOf('\0') >= 0) {
            throw new RepriseException("The secret in " + (file != null ? file : VARIABLE)
                    + " is not plain ASCII, so nodes could read it differently. " + RECIPE);
        }
        return text;
    }

    public static RepriseException missing(String neededBy) {
        return new RepriseException(neededBy + " needs a secret, the same for jobs and peers. Set " + VARIABLE
                + ", or name a file that holds it with secret-file. " + RECIPE);
    }

    private static String read(Path file) {
        try (InputStream in = Files.newInputStream(file)) {
            if (!Collections.disjoint(
                    Files.getPosixFilePermissions(file), List.of(GROUP_WRITE, OTHERS_READ, OTHERS_WRITE))) {
                throw new RepriseException("Other users can read or change the secret in " + file
                        + ", and whoever has it can run code as you. Use chmod 600 on it.");
            }
            byte[] bytes = in.readNBytes(MOST_FILE_BYTES + 1);
            if (bytes.length > MOST_FILE_BYTES) {
                throw new RepriseException(
                        file + " has over " + MOST_FILE_BYTES + " bytes, too many for a secret. " + RECIPE);
            }
            return new String(bytes, UTF_8);
        } catch (IOException e) {
            throw Failures.cannot("read the secret in", file, e);
        }
    }
}
