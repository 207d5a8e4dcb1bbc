package dev.reprise.agent.courier;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What a job and its courier say to each other: a length, and then words with a zero byte between them. */
record Message(Message.Verb verb, List<String> words) {
    enum Verb {
        /** The level options, then the names and values of system properties. It comes before FIND and START. */
        SET_UP,
        /** The store, the job, and a snapshot's number; the last two may be empty and 0. */
        FIND,
        /** A snapshot. The answer says whether it is the one to restore. */
        CONFIRM,
        /** The answer is the directory of the next snapshot to try. */
        NEXT,
        /** A file of that snapshot, and two offsets. */
        AWAIT,
        /** The answer is that snapshot's final path. */
        LAND,
        /** The store and its name in the options, the job, the run's start, and the program. The answer is the start that counts. */
        START,
        /** The last snapshot, the draft, and whether the job is leaving. The answer is the oldest number on any level, whether all is settled, and the levels that lag. */
        UPDATE,

        DONE,
        DAMAGED,
        FAILED
    }

    interface Source {
        byte[] read(int length) throws IOException;
    }

    static Message of(Verb verb, Object... words) {
        List<String> texts = new ArrayList<>();
        for (Object word : words) {
            texts.add(word.toString());
        }
        return new Message(verb, texts);
    }

    static Message read(Source source) throws IOException {
        byte[] bytes = source.read(ByteBuffer.wrap(source.read(Integer.BYTES)).getInt());
        List<String> all = Arrays.asList(new String(bytes, UTF_8).split("\0", -1));
        return new Message(Verb.valueOf(all.get(0)), all.subList(1, all.size()));
    }

    byte[] encode() {
        byte[] text = (verb + (words.isEmpty() ? "" : "\0" + String.join("\0", words))).getBytes(UTF_8);
        return ByteBuffer.allocate(Integer.BYTES + text.length)
                .putInt(text.length)
                .put(text)
                .array();
    }

    String text(int index) {
        return words.get(index);
    }

    long number(int index) {
        return Long.parseLong(text(index));
    }

    boolean flag(int index) {
        return Boolean.parseBoolean(text(index));
    }

    Path path(int index) {
        return Path.of(text(index));
    }

    @Nullable
    Path pathIfAny(int index) {
        return text(index).isEmpty() ? null : path(index);
    }
}
