package dev.reprise.replay;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.reprise.replay.Entry.*;
import dev.reprise.seam.RepriseException;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class LogTest {
    private static final CreatedContext CONTEXT = new CreatedContext(1, 0, 4);

    private static final List<Entry> ONE_OF_EACH = List.of(
            new PrimaryFlags(1, 2),
            new Entry.RuntimeRetain(1),
            new ContextStack(1, new long[] {1, 2}),
            CONTEXT,
            new Limit(1, 0, 1L << 40),
            new ContextCacheConfig(1, 2),
            new LoadedModule(3, 1, new byte[] {7, 8, 9}, new int[] {0}, new long[] {32}),
            new Function(4, 3, "kérnel"),
            new FunctionAttribute(4, 8, 100),
            new FunctionCacheConfig(4, 1),
            new Entry.Stream(5, 1, 1, -2),
            new Event(6, 1, 0),
            new Recorded(6, 0.25),
            new PrimaryContext(2, 1, 3, true));

    private static Log logOf(List<Entry> entries) {
        Log log = new Log();
        entries.forEach(log::add);
        return log;
    }

    @Test
    void aMillionCreateAndDestroyPairsLeaveNothing() {
        Log log = logOf(List.of(CONTEXT));
        for (long event = 2; event < 1_000_002; event++) {
            log.add(new Event(event, 1, 0));
            log.add(new Recorded(event, 0));
            log.destroy(event);
        }
        assertEquals(List.of(CONTEXT), log.entries());
    }

    @Test
    void aLaterSettingReplacesOnlyTheSameOne() {
        Log log = logOf(List.of(CONTEXT, new Limit(1, 0, 10), new Limit(1, 2, 20), new Limit(1, 0, 30)));
        assertEquals(List.of(CONTEXT, new Limit(1, 2, 20), new Limit(1, 0, 30)), log.entries());
    }

    @Test
    void destroyingAContextCancelsAllThatItOwns() {
        Log log = logOf(ONE_OF_EACH);
        log.destroy(1);
        assertEquals(
                List.of(ONE_OF_EACH.get(0), ONE_OF_EACH.get(1), ONE_OF_EACH.get(2), ONE_OF_EACH.get(13)),
                log.entries());
        assertFalse(log.add(new FunctionCacheConfig(4, 0)), "the function went with its module");
    }

    @Test
    void lookingAFunctionUpAgainKeepsItsSettings() {
        Log log = logOf(ONE_OF_EACH);
        log.add(new Function(4, 3, "kérnel"));
        assertEquals(ONE_OF_EACH, log.entries());
    }

    @Test
    void everyTypeOfEntryIsReadAsItWasWritten() {
        Set<Class<?>> types = Stream.of(Resource.class, Setting.class, Context.class)
                .flatMap(type -> Arrays.stream(type.getPermittedSubclasses()))
                .filter(Class::isRecord)
                .collect(Collectors.toSet());
        assertEquals(types, ONE_OF_EACH.stream().map(Object::getClass).collect(Collectors.toSet()));

        byte[] bytes = LogFormat.write(ONE_OF_EACH);
        List<Entry> read = LogFormat.read(bytes).entries();

        assertArrayEquals(bytes, LogFormat.write(read));
        assertEquals(ONE_OF_EACH.subList(7, 14), read.subList(7, 14));
    }

    @Test
    void anUnknownEntryOrVersionIsRefused() {
        byte[] unknownTag = LogFormat.write(List.of(CONTEXT));
        unknownTag[24] = 99;
        assertRefused(unknownTag, "unknown type 99");
        byte[] newer = LogFormat.write(List.of(CONTEXT));
        newer[8] = 2;
        assertRefused(newer, "version 2");
        assertRefused(LogFormat.write(List.of(new Event(6, 0xab, 0))), "unknown handle 0xab");
    }

    @Test
    void aLogOfTheWrongLengthIsRefused() {
        byte[] bytes = LogFormat.write(ONE_OF_EACH);
        for (int length = 0; length < bytes.length; length++) {
            assertRefused(Arrays.copyOf(bytes, length), "ends too soon");
        }
        assertRefused(Arrays.copyOf(bytes, bytes.length + 1), "follow its end");
    }

    private static void assertRefused(byte[] bytes, String reason) {
        String message = assertThrows(RepriseException.class, () -> LogFormat.read(bytes))
                .getMessage();
        assertTrue(message.contains(reason), message);
    }
}
