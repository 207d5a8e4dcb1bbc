package dev.reprise.levels.format;

import static java.nio.charset.StandardCharsets.US_ASCII;

import java.nio.ByteBuffer;
import java.security.GeneralSecurityException;
import java.security.MessageDigest;
import java.util.Arrays;
import java.util.HexFormat;
import javax.crypto.Cipher;
import javax.crypto.Mac;
import javax.crypto.spec.GCMParameterSpec;
import javax.crypto.spec.SecretKeySpec;
import org.jspecify.annotations.Nullable;

/** The keys that follow from the shared secret, and the tags that they make. Thread-safe. */
public final class Secret {
    public static final int TAG_BYTES = 16;

    static final String GCM = "AES/GCM/NoPadding";

    private static final String HMAC = "HmacSHA256";

    /** The JIT replaces the JDK's AES by the processor's only after many calls. */
    private static final int BLOCK_BYTES = 16 << 10;

    private final boolean exists;
    private final SecretKeySpec root;
    private final SecretKeySpec blockKey;
    private final SecretKeySpec tagKey;

    /** With null, anyone can make the tags, and they detect only accidents. */
    public Secret(@Nullable String text) {
        exists = text != null;
        root = new SecretKeySpec((text != null ? text : "none").getBytes(US_ASCII), HMAC);
        blockKey = new SecretKeySpec(derive("blocks"), 0, TAG_BYTES, "AES");
        tagKey = new SecretKeySpec(derive("tags"), HMAC);
    }

    public boolean exists() {
        return exists;
    }

    /** 32 bytes that tell nothing of those for another purpose. */
    public byte[] derive(String purpose) {
        return mac(root).doFinal(("reprise " + purpose).getBytes(US_ASCII));
    }

    /** Names the start of an array by its content, in a way that nobody without the secret can. */
    public String id(byte[] bytes, int length) {
        return HexFormat.of().formatHex(tag("piece", bytes, length));
    }

    /** Fills the array's last {@link #TAG_BYTES}, which bind the rest to the label. */
    public void sign(String label, byte[] signed) {
        int length = signed.length - TAG_BYTES;
        System.arraycopy(tag(label, signed, length), 0, signed, length, TAG_BYTES);
    }

    public boolean isSigned(String label, byte[] signed) {
        int length = signed.length - TAG_BYTES;
        return length >= 0
                && MessageDigest.isEqual(tag(label, signed, length), Arrays.copyOfRange(signed, length, signed.length));
    }

    /**
     * An HMAC over the blocks' GCM tags, which is three times as fast as one over the bytes. GCM serves as a keyed hash
     * here: as nothing that it yields is shown, its nonces may repeat.
     */
    private byte[] tag(String label, byte[] bytes, int length) {
        Mac mac = mac(tagKey);
        mac.update((label + "\n" + length + "\n").getBytes(US_ASCII));
        byte[] sealed = new byte[BLOCK_BYTES + TAG_BYTES];
        try {
            Cipher gcm = Cipher.getInstance(GCM);
            for (int at = 0; at < length; at += BLOCK_BYTES) {
                int count = Math.min(BLOCK_BYTES, length - at);
                gcm.init(Cipher.ENCRYPT_MODE, blockKey, nonce(at));
                gcm.doFinal(bytes, at, count, sealed, 0);
                mac.update(sealed, count, TAG_BYTES);
            }
        } catch (GeneralSecurityException e) {
            throw new IllegalStateException("Every JDK has AES-GCM", e);
        }
        return Arrays.copyOf(mac.doFinal(), TAG_BYTES);
    }

    static GCMParameterSpec nonce(int number) {
        return new GCMParameterSpec(
                Byte.SIZE * TAG_BYTES, ByteBuffer.allocate(12).putInt(number).array());
    }

    private static Mac mac(SecretKeySpec key) {
        try {
            Mac mac = Mac.getInstance(HMAC);
            mac.init(key);
            return mac;
        } catch (GeneralSecurityException e) {
            throw new IllegalStateException("Every JDK has " + HMAC, e);
        }
    }
}
