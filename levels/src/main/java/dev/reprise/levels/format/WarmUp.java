package dev.reprise.levels.format;

import java.security.GeneralSecurityException;
import javax.crypto.Cipher;
import javax.crypto.spec.SecretKeySpec;

/**
 * The JDK's AES-GCM is fifty times slower until the JIT has seen thousands of calls, which takes a second if each is
 * of a full block. Short calls get there in a tenth of that.
 */
public final class WarmUp {
    private static final int CALLS = 8000;
    private static final int LONG_BYTES = 16 << 10;
    private static final int SHORT_BYTES = 80;

    /** Code that has never seen a long one would be discarded at the first. */
    private static final int CALLS_PER_LONG = 500;

    private WarmUp() {}

    /** On a thread of its own. */
    public static void start() {
        Thread thread = new Thread(WarmUp::run, "reprise-warm-up");
        thread.setDaemon(true);
        thread.start();
    }

    private static void run() {
        SecretKeySpec key = new SecretKeySpec(new byte[Secret.TAG_BYTES], "AES");
        byte[] plain = new byte[LONG_BYTES];
        byte[] sealed = new byte[LONG_BYTES + Secret.TAG_BYTES];
        try {
            Cipher gcm = Cipher.getInstance(Secret.GCM);
            for (int call = 0; call < CALLS; call++) {
                gcm.init(Cipher.ENCRYPT_MODE, key, Secret.nonce(call));
                int length = gcm.doFinal(plain, 0, call % CALLS_PER_LONG == 0 ? LONG_BYTES : SHORT_BYTES, sealed);
                gcm.init(Cipher.DECRYPT_MODE, key, Secret.nonce(call));
                gcm.doFinal(sealed, 0, length, plain);
            }
        } catch (GeneralSecurityException reportedWhereItMatters) {
            // Only speed depends on this.
        }
    }
}
