package dev.reprise.levels.format;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.grack.nanojson.JsonArray;
import com.grack.nanojson.JsonObject;
import com.grack.nanojson.JsonParser;
import com.grack.nanojson.JsonParserException;
import com.grack.nanojson.JsonWriter;
import dev.reprise.seam.RepriseException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Says which pieces make up an edition's files. It is written last, and vouches for them by their ids.
 *
 * @param lengths of the files, by name
 * @param entries in the order in which a restore needs them
 */
public record Catalogue(Label label, Map<String, Long> lengths, List<Catalogue.Entry> entries) {
    private static final int VERSION = 1;

    public record Entry(String file, long offset, int length, String id) {}

    public long bytes() {
        return entries.stream().mapToLong(Entry::length).sum();
    }

    public byte[] encode(Secret secret, String folder, Edition edition) {
        JsonObject json = new JsonObject();
        json.put("version", VERSION);
        json.put("directories", label.directories());
        json.put("host", label.host());
        json.put("program", label.program());
        json.put("partners", label.partners());
        json.put("global", label.global());
        json.put("files", lengths);
        json.put(
                "pieces",
                entries.stream()
                        .map(entry -> List.<Object>of(entry.file, entry.offset, entry.length, entry.id))
                        .toList());
        byte[] text = JsonWriter.string(json).getBytes(UTF_8);
        byte[] signed = Arrays.copyOf(text, text.length + Secret.TAG_BYTES);
        secret.sign(signedAs(folder, edition), signed);
        return signed;
    }

    /** Null unless it was written with this secret, for this folder and edition. Nothing else is parsed. */
    public static @Nullable Catalogue decode(byte[] signed, Secret secret, String folder, Edition edition) {
        if (!secret.isSigned(signedAs(folder, edition), signed)) {
            return null;
        }
        JsonObject json;
        try {
            json = JsonParser.object().from(new String(signed, 0, signed.length - Secret.TAG_BYTES, UTF_8));
        } catch (JsonParserException e) {
            throw new IllegalStateException("A signed catalogue is not JSON", e);
        }
        if (json.getInt("version") != VERSION) {
            throw new RepriseException("The copies of job " + folder + " have format version " + json.getInt("version")
                    + ", and this release of Reprise reads version " + VERSION + ". Use a newer release.");
        }
        Map<String, Long> lengths = new LinkedHashMap<>();
        json.getObject("files").forEach((name, length) -> lengths.put(name, ((Number) length).longValue()));
        List<Entry> entries = new ArrayList<>();
        for (Object piece : json.getArray("pieces")) {
            JsonArray fields = (JsonArray) piece;
            entries.add(new Entry(fields.getString(0), fields.getLong(1), fields.getInt(2), fields.getString(3)));
        }
        Label label = new Label(
                List.of(json.getArray("directories").toArray(new String[0])),
                json.getString("host"),
                json.getString("program"),
                json.getString("partners"),
                json.getString("global"));
        return new Catalogue(label, lengths, entries);
    }

    private static String signedAs(String folder, Edition edition) {
        return folder + "/" + new Names.CatalogueName(edition, false);
    }
}
