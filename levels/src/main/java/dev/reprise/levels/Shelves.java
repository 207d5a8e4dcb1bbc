package dev.reprise.levels;

import dev.reprise.levels.format.Secret;
import dev.reprise.levels.format.SecretText;
import dev.reprise.levels.peer.Address;
import dev.reprise.levels.peer.PeerShelf;
import dev.reprise.levels.peer.Tls;
import dev.reprise.levels.shelf.DirectoryShelf;
import dev.reprise.levels.shelf.Shelf;
import dev.reprise.seam.RepriseException;
import java.io.IOException;
import java.lang.reflect.InvocationTargetException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** Opens shelves by their addresses, each once. */
public final class Shelves {
    public static final String S3_SCHEME = "s3://";

    public final Secret secret;
    private final Path jar;
    private final Map<Address, Shelf> peers = new HashMap<>();
    private final Map<String, Shelf> globals = new ConcurrentHashMap<>();
    private @Nullable Tls tls;

    /** @param jar Reprise's own */
    public Shelves(Secret secret, Path jar) {
        this.secret = secret;
        this.jar = jar;
    }

    /** Where the S3 client is. Throws if it is not there. */
    public static Path s3Jar(Path jar) {
        Path client = jar.resolveSibling("reprise-s3.jar");
        if (!Files.isRegularFile(client)) {
            throw new RepriseException("A global store in S3 needs " + client + ". Put it there, beside reprise.jar.");
        }
        return client;
    }

    public synchronized Shelf partner(Address address) {
        requireSecret("A partner");
        Tls shared = tls != null ? tls : new Tls(secret);
        tls = shared;
        return peers.computeIfAbsent(address, key -> new PeerShelf(address, shared, PeerShelf.STALL));
    }

    /** The place is a directory, or {@code s3://bucket/prefix}. */
    public Shelf global(String place) {
        return globals.computeIfAbsent(
                place,
                key -> place.startsWith(S3_SCHEME)
                        ? bucket(place)
                        : new DirectoryShelf(Path.of(place), !secret.exists()));
    }

    private Shelf bucket(String place) {
        requireSecret("S3");
        try {
            ClassLoader loader =
                    new URLClassLoader(new URL[] {s3Jar(jar).toUri().toURL()}, Shelves.class.getClassLoader());
            return (Shelf) loader.loadClass("dev.reprise.s3.S3Shelf")
                    .getConstructor(String.class)
                    .newInstance(place);
        } catch (IOException | ReflectiveOperationException | LinkageError e) {
            Throwable cause = e instanceof InvocationTargetException ? e.getCause() : e;
            throw new RepriseException(
                    s3Jar(jar) + " cannot be used (" + cause + "). Take it from the same release as reprise.jar.", e);
        }
    }

    private void requireSecret(String neededBy) {
        if (!secret.exists()) {
            throw SecretText.missing(neededBy);
        }
    }
}
