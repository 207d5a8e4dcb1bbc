package dev.reprise.programs;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Iterator;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;

/** Works through an inbox while it lists it. It prints nothing that depends on the order. */
public final class Listing {
    private Listing() {}

    public static void main(String[] args) throws Exception {
        Path inbox = Files.createDirectories(Path.of("in/box"));
        Path done = Files.createDirectory(Path.of("done"));
        for (int i = 0; i < 6; i++) {
            Files.writeString(inbox.resolve(i + ".job"), "job " + i);
        }
        Set<Path> seen = new TreeSet<>();
        try (Stream<Path> walk = Files.walk(Path.of("in"));
                DirectoryStream<Path> jobs = Files.newDirectoryStream(inbox, "*.job")) {
            Iterator<Path> second = jobs.iterator();
            walk.filter(Files::isRegularFile).forEach(job -> {
                seen.add(second.next());
                try {
                    Files.copy(job, done.resolve(job.getFileName()));
                } catch (IOException e) {
                    throw new UncheckedIOException(e);
                }
                Steps.print(seen.size() + " " + second.hasNext());
            });
        }
        System.out.println(seen);
    }
}
