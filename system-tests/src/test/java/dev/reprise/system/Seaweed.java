package dev.reprise.system;

import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;

/** A SeaweedFS server with one bucket, on free ports of the loopback interface. It ends with the job. */
final class Seaweed {
    static final String BUCKET = "bucket";

    final int s3Port;
    private final int filerPort;
    private final HttpClient http =
            HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();

    Seaweed(Job job) throws Exception {
        assumeTrue(job.canWrap(List.of("sh", "-c", "command -v weed", "sh")), "SeaweedFS's weed is not on the PATH");
        job.environment.putAll(Map.of("AWS_ACCESS_KEY_ID", "test", "AWS_SECRET_ACCESS_KEY", "test-key"));
        List<String> command = new ArrayList<>(List.of(
                "weed",
                "server",
                "-s3",
                "-ip=127.0.0.1",
                "-ip.bind=127.0.0.1",
                "-s3.port.iceberg=0",
                "-master.telemetry=false",
                "-master.electionTimeout=500ms",
                "-master.volumeSizeLimitMB=64",
                "-volume.max=100",
                "-dir=" + Files.createDirectory(job.directory.resolveSibling("seaweed"))));
        List<ServerSocket> taken = new ArrayList<>();
        for (String part : List.of("s3", "filer", "master", "volume")) {
            for (String flag : List.of(".port=", ".port.grpc=")) {
                ServerSocket free = new ServerSocket(0);
                taken.add(free);
                command.add("-" + part + flag + free.getLocalPort());
            }
        }
        s3Port = taken.get(0).getLocalPort();
        filerPort = taken.get(2).getLocalPort();
        for (ServerSocket free : taken) {
            free.close();
        }
        job.run(command)
                .await(
                        "the server",
                        () -> put("ready", "too long to be kept without a volume".repeat(1000)) && listens(s3Port));
    }

    /** Behind S3's back. Returns whether that worked. */
    boolean put(String key, String text) {
        URI uri = URI.create("http://127.0.0.1:" + filerPort + "/buckets/" + BUCKET + "/" + key);
        try {
            HttpRequest request = HttpRequest.newBuilder(uri)
                    .PUT(HttpRequest.BodyPublishers.ofString(text))
                    .build();
            return http.send(request, HttpResponse.BodyHandlers.discarding()).statusCode() / 100 == 2;
        } catch (IOException | InterruptedException notYet) {
            LockSupport.parkNanos(TimeUnit.MILLISECONDS.toNanos(100));
            return false;
        }
    }

    private static boolean listens(int port) {
        try (Socket socket = new Socket(InetAddress.getLoopbackAddress(), port)) {
            return true;
        } catch (IOException notYet) {
            return false;
        }
    }
}
