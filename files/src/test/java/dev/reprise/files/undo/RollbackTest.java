package dev.reprise.files.undo;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertNull;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.reprise.seam.RepriseException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class RollbackTest {
    private final List<String> warnings = new ArrayList<>();
    private Path undo;
    private Path notes;
    private Path a;
    private Path b;
    private Journal journal;

    @BeforeEach
    void takeCheckpoint(@TempDir Path scratch) throws IOException {
        undo = scratch.resolve("store/undo");
        notes = undo.resolve("1.undo");
        a = Files.writeString(scratch.resolve("a"), "first");
        b = Files.writeString(scratch.resolve("b"), "second");
        journal = newJournal();
        journal.mark();
    }

    @Test
    void appendingIsNotedOnceAndCopiesNothing() throws IOException {
        Files.write(a, new byte[3 << 20]);
        journal.extending(a);
        long size = Files.size(notes);
        Files.writeString(a, "more", StandardOpenOption.APPEND);
        journal.extending(a);

        assertEquals(size, Files.size(notes));
        assertTrue(size < 1000);
        assertEquals("rw-------", PosixFilePermissions.toString(Files.getPosixFilePermissions(notes)));
    }

    @Test
    void overwritingCopiesOnlyItsBlock() throws IOException {
        Files.write(a, new byte[5 << 20]);
        journal.overwriting(a, 3 << 20, (3 << 20) + 1);

        assertEquals(1, Files.size(notes) >> 20);
    }

    @Test
    void swappedFilesGoBackAndASecondRollbackHasNothingToDo() throws IOException {
        Path spare = a.resolveSibling("spare");
        for (Path[] move : new Path[][] {{a, spare}, {b, a}, {spare, b}}) {
            journal.renaming(move[0], move[1]);
            Files.move(move[0], move[1]);
        }

        assertEquals("rolled back 2 files", rollBack());
        assertEquals(List.of("first", "second"), List.of(Files.readString(a), Files.readString(b)));
        assertNull(rollBack());
    }

    @Test
    void aRenameThatNeverHappenedIsNotUndone() throws IOException {
        journal.renaming(a, b);

        assertNull(rollBack());
        assertEquals(List.of("first", "second"), List.of(Files.readString(a), Files.readString(b)));
    }

    @Test
    void aTornTailIsIgnoredAndWrittenOver() throws IOException {
        journal.removing(a);
        int whole = (int) Files.size(notes);
        journal.removing(b);
        byte[] bytes = Files.readAllBytes(notes);
        for (int length = whole; length < bytes.length; length += 13) {
            for (int padded : new int[] {length, bytes.length}) {
                Files.write(notes, Arrays.copyOf(Arrays.copyOf(bytes, length), padded));
                Files.writeString(a, "ahead");
                rollBack();
                Files.delete(a);
                rollBack();

                assertEquals(List.of("first", "second"), List.of(Files.readString(a), Files.readString(b)));
            }
        }
    }

    @Test
    void damageBeforeTheTailIsRefused() throws IOException {
        journal.removing(a);
        int whole = (int) Files.size(notes);
        journal.removing(b);
        byte[] bytes = Files.readAllBytes(notes);
        for (int at = 0; at < whole; at++) {
            bytes[at] ^= 1;
            Files.write(notes, bytes);
            bytes[at] ^= 1;

            assertTrue(assertThrows(RepriseException.class, this::rollBack)
                    .getMessage()
                    .contains("is damaged"));
        }
    }

    @Test
    void aChangeThatCouldNotBeNotedIsReportedAndRefusesOnlyEarlierSnapshots() throws IOException {
        journal.extending(a);
        journal.failed(new IOException("No space left on device"));

        assertEquals(1, warnings.size());
        assertThrows(RepriseException.class, this::rollBack);
        assertFalse(new Rollback(undo, 2).concerns(a));
    }

    private Journal newJournal() {
        return new Journal(undo, () -> 1, new RecentFiles(), warnings::add);
    }

    private String rollBack() throws IOException {
        Rollback rollback = new Rollback(undo, 1);
        assertEquals(Map.of(), rollback.obstacles());
        return rollback.run(newJournal());
    }
}
