package dev.reprise.storage;

import static java.nio.charset.StandardCharsets.US_ASCII;

import com.grack.nanojson.JsonArray;
import com.grack.nanojson.JsonObject;
import com.grack.nanojson.JsonParser;
import com.grack.nanojson.JsonParserException;
import com.grack.nanojson.JsonWriter;
import dev.reprise.seam.RepriseException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.zip.CRC32C;

/**
 * The file that describes a snapshot: ASCII JSON, whose last member is the checksum of all the text before it.
 *
 * @param line the numbers of the snapshots that this one descends from, oldest first, and then its own
 * @param bytes the size of all regions
 * @param data the files that chunks refer to by index
 */
record Manifest(
        String job,
        List<Long> line,
        long createdMillis,
        long bytes,
        long tableBytes,
        int tableChecksum,
        List<Manifest.Data> data,
        Map<String, List<String>> notes) {
    static final String FILE = "manifest.json";
    static final int VERSION = 1;

    private static final int SEAL_LENGTH = seal("").length();

    record Data(String name, long bytes) {
        static final String PREFIX = "data-";
    }

    static int checksum(byte[] bytes) {
        CRC32C crc = new CRC32C();
        crc.update(bytes);
        return (int) crc.getValue();
    }

    /** The end of the file, after {@code body}. It is the same in every version, to tell a newer one from damage. */
    static String seal(String body) {
        return ",\n  \"crc32c\":\"" + HexFormat.of().toHexDigits(checksum(body.getBytes(US_ASCII))) + "\"\n}\n";
    }

    /** The length of every other file in the snapshot, by name. */
    Map<String, Long> fileLengths() {
        Map<String, Long> lengths = new LinkedHashMap<>();
        lengths.put(ChunkTable.FILE, tableBytes);
        for (Data file : data) {
            lengths.put(file.name, file.bytes);
        }
        return lengths;
    }

    byte[] encode() {
        JsonArray files = new JsonArray();
        for (Data file : data) {
            JsonObject entry = new JsonObject();
            entry.put("name", file.name);
            entry.put("bytes", file.bytes);
            files.add(entry);
        }
        JsonObject json = new JsonObject();
        json.put("version", VERSION);
        json.put("job", job);
        json.put("line", line);
        json.put("createdMillis", createdMillis);
        json.put("bytes", bytes);
        json.put("tableBytes", tableBytes);
        json.put("tableCrc32c", Integer.toUnsignedLong(tableChecksum));
        json.put("data", files);
        json.put("notes", notes);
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
        if (version != VERSION) {
            throw new RepriseException("The snapshot " + file.getParent() + " has format version " + version
                    + ", and this release of Reprise reads version " + VERSION + ". Restore it with a newer release.");
        }
        List<Long> line = new ArrayList<>();
        for (Object number : json.getArray("line")) {
            line.add(((Number) number).longValue());
        }
        List<Data> data = new ArrayList<>();
        for (Object entry : json.getArray("data")) {
            data.add(new Data(((JsonObject) entry).getString("name"), ((JsonObject) entry).getLong("bytes")));
        }
        Map<String, List<String>> notes = new LinkedHashMap<>();
        for (Map.Entry<String, Object> note : json.getObject("notes").entrySet()) {
            notes.put(note.getKey(), List.of(((JsonArray) note.getValue()).toArray(new String[0])));
        }
        return new Manifest(
                json.getString("job"),
                line,
                json.getLong("createdMillis"),
                json.getLong("bytes"),
                json.getLong("tableBytes"),
                (int) json.getLong("tableCrc32c"),
                data,
                notes);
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
