package dev.reprise.programs;

import static java.nio.file.StandardCopyOption.REPLACE_EXISTING;
import static java.nio.file.StandardOpenOption.APPEND;
import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.WRITE;

import java.io.File;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.Random;
import java.util.stream.Stream;
import java.util.zip.CRC32;

/** Changes a tree of files in seeded ways, and prints a digest of the whole tree after each step. */
public final class Churn {
    private static final int LARGE = 3 << 20;

    private final Random random;
    private final RandomAccessFile held;
    private final FileOutputStream stream;

    private Churn(long seed) throws IOException {
        random = new Random(seed);
        Files.createDirectories(Path.of("tree/d0"));
        held = new RandomAccessFile("tree/f0", "rw");
        held.write(bytes(LARGE));
        stream = new FileOutputStream("tree/d0/f1");
        stream.write(bytes(LARGE));
    }

    public static void main(String[] args) throws Exception {
        Churn churn = new Churn(Long.parseLong(args[0]));
        for (int step = 0; step < 8; step++) {
            int failures = 0;
            for (int i = 0; i < 30; i++) {
                try {
                    churn.change(churn.path(), churn.path());
                } catch (IOException e) {
                    failures++;
                }
            }
            Steps.print(failures + " " + churn.held.length() + " " + digest());
        }
    }

    private void change(Path path, Path other) throws IOException {
        Path directory = Path.of("tree/d" + random.nextInt(3));
        switch (random.nextInt(20)) {
            case 0 -> Files.write(path, bytes(random.nextInt(100)));
            case 1, 2 -> Files.write(path, bytes(10), CREATE, APPEND);
            case 3 -> Files.delete(path);
            case 4 -> Files.move(path, other, REPLACE_EXISTING);
            case 5 -> require(path.toFile().renameTo(other.toFile()));
            case 6 -> require(path.toFile().delete());
            case 7 -> require(path.toFile().createNewFile());
            case 8 -> Files.copy(path, other, REPLACE_EXISTING);
            case 9 -> require(directory.toFile().mkdir());
            case 10 -> Files.move(directory, Path.of("tree/d" + random.nextInt(3)));
            case 11 -> Files.delete(directory);
            case 12 -> {
                held.seek(random.nextInt(LARGE));
                held.writeBytes("in place");
            }
            case 13 -> held.setLength(random.nextInt(LARGE));
            case 14 -> stream.write(bytes(10));
            case 15 -> stream.getChannel().position(random.nextInt(LARGE));
            case 16 -> Files.createSymbolicLink(path, other.getFileName());
            case 17 -> new FileOutputStream(path.toFile(), random.nextBoolean()).close();
            default -> update(path);
        }
    }

    private void update(Path path) throws IOException {
        try (FileChannel channel = FileChannel.open(path, CREATE, READ, WRITE)) {
            long at = random.nextInt((int) channel.size() + 1);
            switch (random.nextInt(5)) {
                case 0 -> channel.truncate(at);
                case 1 -> channel.position(at).write(new ByteBuffer[] {buffer(), buffer()});
                case 2 -> channel.map(FileChannel.MapMode.READ_WRITE, at, 100).put(buffer());
                case 3 -> {
                    try (FileChannel source = FileChannel.open(Path.of(System.getProperty("java.home"), "release"))) {
                        source.transferTo(0, 20, channel.position(at));
                        channel.transferFrom(source, at / 2, 20);
                    }
                }
                default -> channel.write(buffer(), at);
            }
        }
    }

    private Path path() {
        int directory = random.nextInt(5);
        return Path.of("tree", directory < 3 ? "d" + directory : "", "f" + random.nextInt(3));
    }

    private ByteBuffer buffer() {
        return ByteBuffer.wrap(bytes(9));
    }

    private byte[] bytes(int count) {
        byte[] bytes = new byte[count];
        random.nextBytes(bytes);
        return bytes;
    }

    private static void require(boolean succeeded) throws IOException {
        if (!succeeded) {
            throw new IOException();
        }
    }

    private static String digest() throws IOException {
        StringBuilder digest = new StringBuilder();
        try (Stream<Path> paths = Files.walk(new File("tree").toPath())) {
            for (Path path : paths.sorted().toList()) {
                CRC32 crc = new CRC32();
                if (Files.isRegularFile(path, LinkOption.NOFOLLOW_LINKS)) {
                    crc.update(Files.readAllBytes(path));
                }
                Object what = Files.isSymbolicLink(path) ? Files.readSymbolicLink(path) : crc.getValue();
                digest.append(path).append('=').append(what).append(' ');
            }
        }
        return digest.toString();
    }
}
