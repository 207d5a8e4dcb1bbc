package dev.reprise.system;

import static dev.reprise.system.Job.NOWHERE;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.reprise.programs.Counting;
import dev.reprise.system.FlakyProxy.Fault;
import java.util.HashSet;
import java.util.Set;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** A global store on a real S3 server, behind a network that fails. */
class S3Test extends JobTest {
    private static final String GLOBAL = "s3://" + Seaweed.BUCKET + "/runs";
    private static final int PAGE = 1000;

    @Test
    void aJobSurvivesFailedRequestsAnInterruptedUploadAndLongListings() throws Exception {
        Seaweed server = new Seaweed(job);
        String expected = job.of(Counting.class, "20").uninterruptedOutput();
        try (FlakyProxy proxy = new FlakyProxy(server.s3Port)) {
            job.environment.put("AWS_ENDPOINT_URL", proxy.url());
            proxy.picker = failingOnceEach();
            String before = job.start("dir=ckpt,global.keep=1,global=" + GLOBAL, 1)
                    .awaitLine(1)
                    .suspend()
                    .said("snapshot 1 is on the global store")
                    .out();

            // These come before the pieces in a listing, and are not Reprise's to delete.
            String id = job.snapshots().get(0).toString().replaceFirst(".*-", "");
            IntStream.range(0, PAGE).parallel().forEach(i -> assertTrue(server.put("runs/" + id + "/d" + i, "")));

            AtomicInteger pieces = new AtomicInteger();
            proxy.picker = request ->
                    request.matches("PUT .*piece-.*") && pieces.incrementAndGet() > 1 ? Fault.HOLD_REQUEST : Fault.NONE;
            try (Run dying = job.restore(3).awaitLine(3).signal("USR1")) {
                dying.awaitErr("committed in").await("half an upload", () -> proxy.faults.contains(Fault.HOLD_REQUEST));
            }

            proxy.picker = failingOnceEach();
            Run restored =
                    job.restoreAfterLoss(4, "--global", GLOBAL).awaitLine(4).suspend();
            restored.said("fetched snapshot 1", "snapshot 2 is on the global store");
            proxy.picker = request -> Fault.NONE;
            Run last =
                    job.restoreAfterLoss(NOWHERE, "--global", GLOBAL).exits(0).said("fetched snapshot 2");

            assertEquals(expected, before + restored.out() + last.out());
            assertEquals(Set.of(Fault.values()), Set.copyOf(proxy.faults));
            assertTrue(proxy.requests.stream().anyMatch(request -> request.contains("continuation-token")));
            assertFalse(proxy.requests.stream().anyMatch(request -> request.matches("DELETE .*/d\\d+ .*")));
        }
    }

    /** Every second object's first upload and first download. */
    private static Function<String, Fault> failingOnceEach() {
        Set<String> seen = new HashSet<>();
        return request -> {
            synchronized (seen) {
                if (!request.contains("/piece-")
                        || request.startsWith("DELETE")
                        || !seen.add(request)
                        || seen.size() % 2 == 0) {
                    return Fault.NONE;
                }
                return seen.size() % 4 == 1
                        ? Fault.SLOW_DOWN
                        : request.startsWith("PUT") ? Fault.CUT_REQUEST : Fault.CUT_REPLY;
            }
        };
    }
}
