package dev.reprise.levels.peer;

import dev.reprise.levels.format.Secret;
import dev.reprise.seam.RepriseException;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.net.Socket;
import java.security.GeneralSecurityException;
import java.security.KeyPair;
import java.security.KeyPairGenerator;
import java.security.Principal;
import java.security.PrivateKey;
import java.security.SecureRandom;
import java.security.cert.CertificateException;
import java.security.cert.CertificateFactory;
import java.security.cert.X509Certificate;
import java.security.spec.NamedParameterSpec;
import java.util.HexFormat;
import javax.net.ssl.KeyManager;
import javax.net.ssl.SSLContext;
import javax.net.ssl.SSLSocket;
import javax.net.ssl.TrustManager;
import javax.net.ssl.X509KeyManager;
import javax.net.ssl.X509TrustManager;

/**
 * TLS 1.3 between holders of one secret. The JDK has no pre-shared keys, so both sides derive the same key pair from the
 * secret, and accept only a side that proves to have it.
 */
public final class Tls {
    private static final String ALGORITHM = "Ed25519";

    /** A certificate for "CN=reprise" that never expires, up to its key. It is only the wrapping that TLS demands. */
    private static final String BEFORE_KEY = "3081cd308180020101300506032b6570"
            + "30123110300e06035504030c0772657072697365"
            + "3020170d3730303130313030303030305a180f39393939313233313233353935395a"
            + "30123110300e06035504030c0772657072697365";

    /** Its signature is blank, as nothing checks it. */
    private static final String AFTER_KEY = "300506032b6570034100" + "00".repeat(64);

    private final SSLContext context;

    /** The other side has another secret. */
    static final class Stranger extends CertificateException {}

    public Tls(Secret secret) {
        try {
            KeyPairGenerator generator = KeyPairGenerator.getInstance(ALGORITHM);
            generator.initialize(NamedParameterSpec.ED25519, new Seed(secret.derive("peers")));
            KeyPair pair = generator.generateKeyPair();
            HexFormat hex = HexFormat.of();
            byte[] wrapped =
                    hex.parseHex(BEFORE_KEY + hex.formatHex(pair.getPublic().getEncoded()) + AFTER_KEY);
            Identity identity = new Identity(pair.getPrivate(), (X509Certificate)
                    CertificateFactory.getInstance("X.509").generateCertificate(new ByteArrayInputStream(wrapped)));
            context = SSLContext.getInstance("TLSv1.3");
            context.init(new KeyManager[] {identity}, new TrustManager[] {identity}, null);
        } catch (GeneralSecurityException e) {
            throw new RepriseException(
                    "This Java runtime lacks TLS 1.3 or " + ALGORITHM + " (" + e.getMessage()
                            + "). Use one with the module jdk.crypto.ec.",
                    e);
        }
    }

    /** Makes the handshake on a connected socket. */
    public SSLSocket secure(Socket plain, boolean isClient) throws IOException {
        SSLSocket socket = (SSLSocket) context.getSocketFactory()
                .createSocket(plain, plain.getInetAddress().getHostAddress(), plain.getPort(), true);
        socket.setUseClientMode(isClient);
        socket.setNeedClientAuth(!isClient);
        socket.setEnabledProtocols(new String[] {"TLSv1.3"});
        socket.setEnabledCipherSuites(new String[] {"TLS_AES_128_GCM_SHA256"});
        socket.startHandshake();
        return socket;
    }

    /** An Ed25519 private key is 32 random bytes, and the JDK gives its public key only when it draws them. */
    private static final class Seed extends SecureRandom {
        private final byte[] seed;

        Seed(byte[] seed) {
            this.seed = seed;
        }

        @Override
        public void nextBytes(byte[] bytes) {
            System.arraycopy(seed, 0, bytes, 0, bytes.length);
        }
    }

    private record Identity(PrivateKey key, X509Certificate certificate) implements X509KeyManager, X509TrustManager {
        @Override
        public void checkClientTrusted(X509Certificate[] chain, String type) throws CertificateException {
            if (chain.length != 1 || !chain[0].equals(certificate)) {
                throw new Stranger();
            }
        }

        @Override
        public void checkServerTrusted(X509Certificate[] chain, String type) throws CertificateException {
            checkClientTrusted(chain, type);
        }

        @Override
        public X509Certificate[] getAcceptedIssuers() {
            return new X509Certificate[0];
        }

        @Override
        public String[] getClientAliases(String type, Principal[] issuers) {
            return new String[] {ALGORITHM};
        }

        @Override
        public String[] getServerAliases(String type, Principal[] issuers) {
            return getClientAliases(type, issuers);
        }

        @Override
        public String chooseClientAlias(String[] types, Principal[] issuers, Socket socket) {
            return ALGORITHM;
        }

        @Override
        public String chooseServerAlias(String type, Principal[] issuers, Socket socket) {
            return ALGORITHM;
        }

        @Override
        public X509Certificate[] getCertificateChain(String alias) {
            return new X509Certificate[] {certificate};
        }

        @Override
        public PrivateKey getPrivateKey(String alias) {
            return key;
        }
    }
}
