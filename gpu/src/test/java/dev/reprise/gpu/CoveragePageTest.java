package dev.reprise.gpu;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Locale;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;

/** With {@code -DwritePage}, this makes the page anew. */
class CoveragePageTest {
    private static final Path PAGE = Path.of("../docs/cuda-calls.md");

    private static final String INTRODUCTION = """
            # CUDA calls

            What Reprise does about each call of JCuda. Every call works as it does without Reprise.

            | verdict | meaning |
            |---|---|
            | saved | A restore rebuilds what the call made or changed. |
            | harmless | The call leaves nothing to save but the contents of memory. |
            | refused | After the call, checkpoints fail and name it. The note says what to do, or what ends the refusal. |

            A call that is not listed is refused. [CUDA state](cuda.md) gives the limits.
            This page is made from [the table of calls](../gpu/src/main/resources/dev/reprise/gpu/calls.txt).
            """;

    @Test
    void thePageSaysWhatTheTableDoes() throws IOException {
        StringBuilder page = new StringBuilder(INTRODUCTION);
        String topic = "";
        for (Row row : CallTable.rows()) {
            if (!row.topic.equals(topic)) {
                topic = row.topic;
                page.append("\n## ").append(topic).append("\n\n| calls | verdict | note |\n|---|---|---|\n");
            }
            page.append("| %s | %s | %s |\n"
                    .formatted(
                            row.calls.stream().collect(Collectors.joining("`, `", "`", "`")),
                            row.verdict.name().toLowerCase(Locale.ROOT),
                            row.note));
        }
        if (System.getProperty("writePage") != null) {
            Files.writeString(PAGE, page);
        }
        assertEquals(page.toString(), Files.readString(PAGE), "run this test with -DwritePage");
    }
}
