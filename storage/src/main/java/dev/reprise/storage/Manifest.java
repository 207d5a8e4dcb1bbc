package dev.reprise.storage;

import static java.nio.charset.StandardCharsets.US_ASCII;

import com.grack.nanojson.JsonArray;
import com.grack.nanojson.JsonObject;
import com.grack.nanojson.JsonParser;
import com.grack.nanojson.JsonParserException;
import com.grack.nanojson.JsonWriter;
import dev.reprise.seam.RepriseException;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.zip.CRC32C;
import org.jspecify.annotations.Nullable;

/**
 * The file that describes a snapshot: ASCII JSON, whose last member is the checksum of all the text before it.
 *
 * @param bytes the size of all regions
 * @param digests null if no later snapshot can share its chunks
 * @param data the files that chunks refer to by number
 */
record Manifest(
        Manifest.Head head,
        long bytes,
        Manifest.Table table,
        Manifest.@Nullable Table digests,
        List<Manifest.Data> data) {
    static final String FILE = "manifest.json";
    static final int VERSION = 2;
    private static final int SEAL_LENGTH = seal("").length();

    /**
     * What does not depend on how the regions are stored.
     *
     * @param line the numbers of the snapshots that this one descends from, oldest first, and then its own
     */
    record Head(String job, List<Long> line, long createdMillis, Map<String, List<String>> notes) {}

    /** A file that is checked as a whole. */
    record Table(long bytes, int checksum) {
        static Table of(ByteBuffer contents) {
            CRC32C crc = new CRC32C();
            crc.update(contents.slice());
            return new Table(contents.remaining(), (int) crc.getValue());
        }

        private static Table decode(JsonObject json, String name) {
            return new Table(json.getLong(name.concat("Bytes")), (int) json.getLong(name.concat("Crc32c")));
        }

        private void encode(JsonObject json, String name) {
            json.put(name.concat("Bytes"), bytes);
            json.put(name.concat("Crc32c"), Integer.toUnsignedLong(checksum));
        }
    }

    /** @param holes how many of its bytes have been given back to the file system */
    record Data(int number, long bytes, long holes) {
        static final String PREFIX = "data-";

        static String name(int number) {
            return PREFIX.concat(Integer.toString(number));
        }

        String name() {
            return name(number);
        }

        /** The room that it takes. */
        long room() {
            return bytes - holes;
        }
    }

    /** The end of the file, after {@code body}. It is the same in every version, to tell a newer one from damage. */
    static String seal(String body) {
        return ",\n  \"crc32c\":\""
                + HexFormat.of().toHexDigits(Table.of(ByteBuffer.wrap(body.getBytes(US_ASCII))).checksum) + "\"\n}\n";
    }

    /** The length of every other file in the snapshot, by name. */
    Map<String, Long> fileLengths() {
        Map<String, Long> lengths = new LinkedHashMap<>();
        lengths.put(ChunkTable.FILE, table.bytes);
        if (digests != null) {
            lengths.put(DigestTable.FILE, digests.bytes);
        }
        for (Data file : data) {
            lengths.put(file.name(), file.bytes);
        }
        return lengths;
    }

    byte[] encode() {
        JsonArray files = new JsonArray();
        for (Data file : data) {
            JsonObject entry = new JsonObject();
            entry.put("name", file.name());
            entry.put("bytes", file.bytes);
            if (file.holes > 0) {
                entry.put("holes", file.holes);
            }
            files.add(entry);
        }
        JsonObject json = new JsonObject();
        json.put("version", VERSION);
        json.put("job", head.job);
        json.put("line", head.line);
        json.put("createdMillis", head.createdMillis);
        json.put("bytes", bytes);
        table.encode(json, "table");
        if (digests != null) {
            digests.encode(json, "digests");
        }
        json.put("data", files);
        json.put("notes", head.notes);
        String text = escapeToAscii(JsonWriter.indent("  ").string().value(json).done());
        String body = text.substring(0, text.lastIndexOf('}')).stripTrailing();
        return (body + seal(body)).getBytes(US_ASCII);
    }

    /** UTF-8 could not carry every Java string: it has no lone surrogates. */
    private static String escapeToAscii(String json) {
        StringBuilder ascii = new StringBuilder();
        for (int i = 0; i < json.length(); i++) {
            char c = json.charAt(i);
            if (c < 0x80) {
                ascii.append(c);
            } else {
                ascii.append("\\u").append(HexFormat.of().toHexDigits(c));
            }
        }
        return ascii.toString();
    }

    static Manifest decode(Path file, byte[] bytes) {
        JsonObject json = parse(file, new String(bytes, US_ASCII));
        int version = json.getInt("version");
        if (version < 1 || version > VERSION) {
            throw new RepriseException("The snapshot " + file.getParent() + " has format version " + version
                    + ", and this release of Reprise reads up to version " + VERSION
                    + ". Restore it with a newer release.");
        }
        List<Long> line = new ArrayList<>();
        for (Object number : json.getArray("line")) {
            line.add(((Number) number).longValue());
        }
        List<Data> data = new ArrayList<>();
        for (Object entry : json.getArray("data")) {
            JsonObject fields = (JsonObject) entry;
            int number = Integer.parseInt(fields.getString("name").substring(Data.PREFIX.length()));
            data.add(new Data(number, fields.getLong("bytes"), fields.getLong("holes")));
        }
        Map<String, List<String>> notes = new LinkedHashMap<>();
        for (Map.Entry<String, Object> note : json.getObject("notes").entrySet()) {
            notes.put(note.getKey(), List.of(((JsonArray) note.getValue()).toArray(new String[0])));
        }
        return new Manifest(
                new Head(json.getString("job"), line, json.getLong("createdMillis"), notes),
                json.getLong("bytes"),
                Table.decode(json, "table"),
                json.has("digestsBytes") ? Table.decode(json, "digests") : null,
                data);
    }

    private static JsonObject parse(Path file, String text) {
        // A byte outside ASCII decodes to U+FFFD and encodes to '?', so the checksum alone could miss it.
        if (text.length() < SEAL_LENGTH
                || text.indexOf('\uFFFD') >= 0
                || !text.endsWith(seal(text.substring(0, text.length() - SEAL_LENGTH)))) {
            throw new DamagedSnapshotException(file, "does not match its checksum");
        }
        try {
            return JsonParser.object().from(text);
        } catch (JsonParserException e) {
            throw new DamagedSnapshotException(file, "is not JSON", e);
        }
    }
}
