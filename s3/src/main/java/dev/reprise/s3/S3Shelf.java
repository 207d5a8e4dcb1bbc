package dev.reprise.s3;

import dev.reprise.levels.Shelves;
import dev.reprise.levels.shelf.Shelf;
import dev.reprise.storage.Crew;
import java.io.ByteArrayInputStream;
import java.io.DataInputStream;
import java.io.IOException;
import java.nio.file.NoSuchFileException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import software.amazon.awssdk.awscore.exception.AwsServiceException;
import software.amazon.awssdk.awscore.retry.AwsRetryStrategy;
import software.amazon.awssdk.core.checksums.RequestChecksumCalculation;
import software.amazon.awssdk.core.checksums.ResponseChecksumValidation;
import software.amazon.awssdk.core.exception.RetryableException;
import software.amazon.awssdk.core.exception.SdkException;
import software.amazon.awssdk.core.sync.RequestBody;
import software.amazon.awssdk.http.apache5.Apache5HttpClient;
import software.amazon.awssdk.regions.Region;
import software.amazon.awssdk.services.s3.S3Client;
import software.amazon.awssdk.services.s3.S3ClientBuilder;
import software.amazon.awssdk.services.s3.model.CommonPrefix;
import software.amazon.awssdk.services.s3.model.NoSuchKeyException;
import software.amazon.awssdk.services.s3.model.S3Object;
import software.amazon.awssdk.services.s3.paginators.ListObjectsV2Iterable;

/** A prefix in a bucket. Credentials, region and server are found as in any program that uses Amazon's SDK. */
public final class S3Shelf implements Shelf {
    private static final int LANES = 16;
    private static final int ATTEMPTS = 5;

    private final String place;
    private final String bucket;

    /** Empty, or ends with a slash. */
    private final String prefix;

    /** Made on first use, as that is slow and may fail. */
    private @Nullable S3Client client;

    private interface Request<T> {
        T send(S3Client client) throws IOException;
    }

    /** @param place {@code s3://bucket/prefix} */
    public S3Shelf(String place) {
        this.place = place;
        List<String> parts = Stream.of(
                        place.substring(Shelves.S3_SCHEME.length()).split("/", -1))
                .filter(part -> !part.isEmpty())
                .toList();
        bucket = parts.get(0);
        prefix = parts.stream().skip(1).map(part -> part + "/").collect(Collectors.joining());
    }

    @Override
    public String name() {
        return "the global store " + place;
    }

    @Override
    public boolean isNear() {
        return false;
    }

    @Override
    public int lanes() {
        return LANES;
    }

    @Override
    public List<String> folders() throws IOException {
        return ask(s3 -> pages(s3, prefix).commonPrefixes().stream()
                .map(CommonPrefix::prefix)
                .map(key -> key.substring(prefix.length(), key.length() - 1))
                .filter(FOLDER.asMatchPredicate())
                .toList());
    }

    @Override
    public List<String> list(String folder) throws IOException {
        String start = key(folder, "");
        return ask(s3 -> pages(s3, start).contents().stream()
                .map(S3Object::key)
                .map(key -> key.substring(start.length()))
                .toList());
    }

    private ListObjectsV2Iterable pages(S3Client s3, String start) {
        return s3.listObjectsV2Paginator(
                request -> request.bucket(bucket).prefix(start).delimiter("/"));
    }

    @Override
    public byte[] get(String folder, String name) throws IOException {
        // The SDK repeats a request whose body is read in here.
        return ask(s3 -> s3.getObject(request -> request.bucket(bucket).key(key(folder, name)), (response, body) -> {
            if (response.contentLength() > MOST_BYTES) {
                body.abort();
                throw new IllegalStateException(name + " is larger than any object that Reprise writes");
            }
            byte[] bytes = new byte[response.contentLength().intValue()];
            try {
                new DataInputStream(body).readFully(bytes);
            } catch (IOException e) {
                throw RetryableException.create("the download was cut short", e);
            }
            return bytes;
        }));
    }

    /** An object is durable when its upload ends, so a commit needs nothing more. */
    @Override
    public void put(String folder, String name, byte[] bytes, int length, boolean isCommit) throws IOException {
        RequestBody body = RequestBody.fromContentProvider(
                () -> new ByteArrayInputStream(bytes, 0, length), length, "application/octet-stream");
        ask(s3 -> s3.putObject(request -> request.bucket(bucket).key(key(folder, name)), body));
    }

    /** One by one, as not every server can delete many at a time. */
    @Override
    public void delete(String folder, List<String> names) throws IOException {
        List<Crew.Task> tasks = new ArrayList<>();
        for (String name : names) {
            tasks.add(() ->
                    ask(s3 -> s3.deleteObject(request -> request.bucket(bucket).key(key(folder, name)))));
        }
        try (Crew crew = new Crew()) {
            crew.runAll(Crew.shared(tasks, LANES));
        }
    }

    private String key(String folder, String name) {
        return prefix + folder + "/" + name;
    }

    private <T> T ask(Request<T> request) throws IOException {
        // The SDK looks for its parts there.
        Thread.currentThread().setContextClassLoader(S3Shelf.class.getClassLoader());
        try {
            return request.send(client());
        } catch (NoSuchKeyException e) {
            throw new NoSuchFileException("an object");
        } catch (SdkException | IllegalArgumentException | IllegalStateException e) {
            throw new IOException(explain(e), e);
        }
    }

    private static String explain(RuntimeException failure) {
        String text = String.valueOf(failure.getMessage());
        if (failure instanceof AwsServiceException refusal) {
            text = "the server answers " + refusal.statusCode() + " "
                    + refusal.awsErrorDetails().errorCode() + " ("
                    + refusal.awsErrorDetails().errorMessage() + ")";
        } else if (text.startsWith("Unable to load")) {
            // It goes on to list every place that it has tried.
            text = "there " + (text.contains("load region") ? "is no region" : "are no credentials");
        }
        return text + ". Check the bucket, AWS_ACCESS_KEY_ID, AWS_SECRET_ACCESS_KEY, AWS_REGION and AWS_ENDPOINT_URL";
    }

    private synchronized S3Client client() {
        if (client == null) {
            boolean isOwnServer = isSet("AWS_ENDPOINT_URL") || isSet("AWS_ENDPOINT_URL_S3");
            S3ClientBuilder builder = S3Client.builder()
                    .httpClientBuilder(Apache5HttpClient.builder().maxConnections(4 * LANES))
                    .forcePathStyle(isOwnServer)
                    .crossRegionAccessEnabled(!isOwnServer)
                    // Many servers lack the SDK's own checksums, and every object has a tag.
                    .requestChecksumCalculation(RequestChecksumCalculation.WHEN_REQUIRED)
                    .responseChecksumValidation(ResponseChecksumValidation.WHEN_REQUIRED)
                    .overrideConfiguration(settings -> settings.apiCallAttemptTimeout(Duration.ofMinutes(2))
                            .retryStrategy(AwsRetryStrategy.standardRetryStrategy().toBuilder()
                                    .maxAttempts(ATTEMPTS)
                                    .build()));
            if (isOwnServer && !isSet("AWS_REGION")) {
                // Such a server mostly has none, and the SDK would go looking for one.
                builder.region(Region.of(
                        isSet("AWS_DEFAULT_REGION") ? System.getenv("AWS_DEFAULT_REGION") : Region.US_EAST_1.id()));
            }
            client = builder.build();
        }
        return client;
    }

    private static boolean isSet(String variable) {
        return !System.getenv().getOrDefault(variable, "").isBlank();
    }
}
