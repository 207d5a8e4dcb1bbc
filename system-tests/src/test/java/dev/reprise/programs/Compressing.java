package dev.reprise.programs;

import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.URI;
import java.net.URLConnection;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.jar.JarFile;
import java.util.zip.Deflater;
import java.util.zip.DeflaterOutputStream;
import java.util.zip.GZIPInputStream;
import java.util.zip.GZIPOutputStream;
import java.util.zip.InflaterInputStream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipInputStream;
import java.util.zip.ZipOutputStream;

/** Holds compressing streams and archives open, for reading and for writing. */
public final class Compressing {
    private static final int STEP_BYTES = 70_001;
    private static final int STEPS = 6;
    private static final Random RANDOM = new Random(3);

    private Compressing() {}

    public static void main(String[] args) throws Exception {
        try (OutputStream gzip = new GZIPOutputStream(new FileOutputStream("in.gz"));
                OutputStream fixed = new DeflaterOutputStream(new FileOutputStream("fixed.z"), true);
                ZipOutputStream zip = new ZipOutputStream(new FileOutputStream("in.zip"))) {
            gzip.write(text(STEPS * STEP_BYTES));
            zip.putNextEntry(entry("data"));
            zip.write(text(STEPS * STEP_BYTES));
            // Blocks this short get the fixed codes.
            for (int i = 0; i < STEPS * STEP_BYTES / 20; i++) {
                fixed.write(text(20));
                fixed.flush();
            }
        }
        Deflater ended = new Deflater();
        ended.end();
        ZipInputStream unzip = new ZipInputStream(new FileInputStream("in.zip"));
        unzip.getNextEntry();
        JarFile jar = new JarFile("in.zip");
        List<InputStream> inputs = List.of(
                new GZIPInputStream(Files.newInputStream(Path.of("in.gz"))),
                new InflaterInputStream(new FileInputStream("fixed.z")),
                unzip,
                jar.getInputStream(jar.getEntry("data")),
                resource(true),
                resource(false));
        ZipOutputStream zip = new ZipOutputStream(new FileOutputStream("out.zip"));
        List<OutputStream> outputs =
                new ArrayList<>(List.of(zip, new GZIPOutputStream(new FileOutputStream("out.gz"))));
        for (int level : new int[] {0, 1, 9}) {
            outputs.add(new DeflaterOutputStream(new FileOutputStream(level + ".z"), new Deflater(level), 7));
        }
        for (int step = 0; step < STEPS; step++) {
            if (step % 2 == 0) {
                zip.putNextEntry(entry("part " + step));
            }
            StringBuilder seen = new StringBuilder();
            for (InputStream input : inputs) {
                seen.append(Arrays.hashCode(input.readNBytes(STEP_BYTES))).append(' ');
            }
            for (OutputStream output : outputs) {
                output.write(text(STEP_BYTES));
            }
            try (InputStream again = jar.getInputStream(jar.getEntry("data"))) {
                Steps.print(seen.append(again.read()).append(ended.finished()));
            }
        }
        for (InputStream input : inputs) {
            System.out.println(input.readAllBytes().length);
            input.close();
        }
        for (OutputStream output : outputs) {
            output.close();
        }
        jar.close();
        ended.end();
    }

    private static InputStream resource(boolean isCached) throws IOException {
        URLConnection connection = URI.create("jar:" + Path.of("in.zip").toUri() + "!/data")
                .toURL()
                .openConnection();
        connection.setUseCaches(isCached);
        return connection.getInputStream();
    }

    private static ZipEntry entry(String name) {
        ZipEntry entry = new ZipEntry(name);
        entry.setTime(1_000_000_000_000L);
        return entry;
    }

    private static byte[] text(int length) {
        byte[] text = new byte[length];
        for (int i = 0; i < length; i++) {
            text[i] = (byte) ('a' + RANDOM.nextInt(1 + RANDOM.nextInt(20)));
        }
        return text;
    }
}
