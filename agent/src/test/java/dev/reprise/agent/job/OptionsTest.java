package dev.reprise.agent.job;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.File;
import java.nio.file.Path;
import java.time.Duration;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class OptionsTest {
    @Test
    void spacesLetterCaseAndLineEndsDoNotMatter() {
        assertEquals(
                new Options(
                        Path.of("My Job").toAbsolutePath(),
                        Duration.ofMinutes(90),
                        false,
                        Duration.ofDays(1),
                        3,
                        Duration.ofMillis(500),
                        LevelOptions.NONE),
                Options.defaults().with(" Dir = My Job , INTERVAL=1.5 H,keep=3,patience=500ms,\r\n"));
    }

    @Test
    void aDirectoryMayHoldCommasAndEqualsSignsAndStartAtHome() {
        assertEquals(
                Path.of("/a,b=c"), Options.defaults().with("dir=/a,,b=c,keep=1").dir());
        assertEquals(
                Path.of(System.getProperty("user.home"), "ckpt"),
                Options.defaults().with("dir=~/ckpt").dir());
    }

    @Test
    void whatIsRecordedReadsBackTheSame() {
        Options options = Options.defaults().with("interval=10m,keep=7,patience=2s");

        assertEquals(options, Options.defaults().with(options.settings()));
        Options auto = options.with("interval=auto,mtbf=6h");
        assertEquals(auto, options.with(auto.settings()));
        assertEquals(Options.defaults(), options.with(Options.defaults().settings()));
        assertEquals(options.with("dir=a,,b,keep=1"), options.with(Options.portable("dir=a,,b,keep=1")));
    }

    @Test
    void levelsAreRecordedSoThatTheyMeanTheSameElsewhere() {
        Options options = Options.defaults()
                .with("Partners= Node1 + [::1]:9+c:1,stripes=1 + 1,global=far,, ,global.every=1.5h,partners.every=3");

        assertEquals("node1:7413+[::1]:9+c:1", options.levels().text("partners"));
        assertEquals(
                Path.of("far,").toAbsolutePath().toString(), options.levels().text("global"));
        assertEquals(options, Options.defaults().with(options.settings()));
    }

    @Test
    void aRestoreTakesNewPartnersUnlessTheyAreTooFewForTheStripes() {
        LevelOptions recorded = levels("partners=a+b+c,stripes=2+1");

        assertEquals(recorded, recorded.restoredWith(levels("partners=a+c")));
        assertEquals(levels("partners=a+d+c,stripes=2+1"), recorded.restoredWith(levels("partners=a+d+c")));
        assertEquals(levels("partners=a,stripes=off"), recorded.restoredWith(levels("partners=a,stripes=off")));
        assertFalse(recorded.restoredWith(levels("partners=off")).isAny());
    }

    private static LevelOptions levels(String text) {
        return Options.defaults().with(text).levels();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            ckpt            | no option "ckpt"
            dir=            | dir has no value
            dir=a,dir=b     | dir is given twice
            interval=10     | interval=10 is not a time
            interval=0s     | interval=0s is not a time
            interval=-1m    | interval=-1m is not a time
            interval=1.2.3m | interval=1.2.3m is not a time
            patience=9999d  | patience=9999d is not a time
            keep=0          | keep=0 is not a whole number of 1 or more
            partners=a:1,b:2 | no option "b:2"
            partners=a:1+A:1 | a:1 is there twice
            partners=a:70000 | "a:70000" is not a host and a port
            partners=        | is not a list of peers
            stripes=4        | as in stripes=4+2
            stripes=4+9      | 1 to 8 for parity
            global=gs://b    | neither a directory nor s3://
            global=s3:/b     | neither a directory nor s3://
            global=/ckpt/far | would be lost with dir=
            global.every=0   | not a whole number of 1 or more
            global.keep=1h   | not a whole number
            grace=30         | grace=30 is not a time
            stripes=2+1      | stripes has no use without partners=
            global.keep=3    | global.keep has no use without global=
            partners=a+b,stripes=2+1 | takes 3 partners, and partners= names 2
            keep=two        | keep=two is not a whole number
            """)
    void aMistakeIsNamed(String text, String expected) {
        String message = assertThrows(
                        Options.Invalid.class,
                        () -> Options.defaults().with(text).levels().check(new File("reprise.jar"), Path.of("/ckpt")))
                .getMessage();

        assertTrue(message.contains(expected), message);
    }
}
