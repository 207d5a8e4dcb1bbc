package dev.reprise.agent.job;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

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
            keep=two        | keep=two is not a whole number
            """)
    void aMistakeIsNamed(String text, String expected) {
        String message = assertThrows(
                        Options.Invalid.class, () -> Options.defaults().with(text))
                .getMessage();

        assertTrue(message.contains(expected), message);
    }
}
