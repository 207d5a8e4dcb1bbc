package dev.reprise.levels.format;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.reprise.seam.RepriseException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SecretTest {
    private static final String TEXT = "correct horse battery staple";

    @Test
    void aTagHoldsOnlyForItsBytesLabelAndSecret() {
        Secret secret = new Secret(TEXT);
        byte[] signed = new byte[40_000];
        Random random = new Random(1);
        random.nextBytes(signed);
        secret.sign("a", signed);

        assertTrue(secret.isSigned("a", signed));
        assertFalse(secret.isSigned("b", signed));
        assertFalse(new Secret(TEXT + "!").isSigned("a", signed));
        assertFalse(secret.isSigned("a", new byte[3]));
        for (int i = 0; i < 200; i++) {
            byte[] changed = signed.clone();
            changed[random.nextInt(changed.length)] ^= (byte) (1 << random.nextInt(8));
            assertFalse(secret.isSigned("a", changed));
        }
        byte[] swapped = signed.clone();
        System.arraycopy(signed, 0, swapped, 16384, 16384);
        System.arraycopy(signed, 16384, swapped, 0, 16384);
        assertFalse(secret.isSigned("a", swapped));
    }

    @Test
    void aFileReadsTheSameHoweverItWasSaved(@TempDir Path directory) throws IOException {
        for (String saved : List.of(TEXT, TEXT + "\n", " " + TEXT + " \r\n\r\n", "\uFEFF" + TEXT + "\r\n")) {
            assertEquals(TEXT, SecretText.find(file(directory, saved, "rw-r-----"), "A test"));
        }
    }

    @Test
    void aWeakOrExposedSecretIsRefused(@TempDir Path directory) throws IOException {
        assertRefused(file(directory, "hunter2", "rw-------"), "under 16 characters");
        assertRefused(file(directory, "", "rw-------"), "under 16 characters");
        assertRefused(file(directory, TEXT + "é", "rw-------"), "not plain ASCII");
        assertRefused(file(directory, TEXT.repeat(200), "rw-------"), "over 4096 bytes");
        assertRefused(file(directory, TEXT, "rw-r--r--"), "chmod 600");
        assertRefused(directory.resolve("absent"), "does not exist");
    }

    private static void assertRefused(Path file, String why) {
        String message = assertThrows(RepriseException.class, () -> SecretText.find(file, null))
                .getMessage();
        assertTrue(message.contains(why), message);
    }

    private static Path file(Path directory, String text, String mode) throws IOException {
        return Files.setPosixFilePermissions(
                Files.writeString(directory.resolve("secret"), text), PosixFilePermissions.fromString(mode));
    }
}
