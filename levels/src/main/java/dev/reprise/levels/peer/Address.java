package dev.reprise.levels.peer;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Where a peer listens. An IPv6 host is in brackets. */
public record Address(String host, int port) {
    public static final int DEFAULT_PORT = 7413;
    public static final int MOST_PORT = 65535;

    private static final Pattern FORM = Pattern.compile("([\\w.-]+|\\[[\\w:.%]+])(?::([0-9]{1,5}))?");

    /** Reads {@code host:port+host:port}. Throws {@link IllegalArgumentException} with the fault. */
    public static List<Address> parseAll(String text) {
        List<Address> all = new ArrayList<>();
        for (String item : text.split("\\+", -1)) {
            Matcher parts = FORM.matcher(item.strip().toLowerCase(Locale.ROOT));
            int port = !parts.matches() ? 0 : parts.group(2) == null ? DEFAULT_PORT : Integer.parseInt(parts.group(2));
            if (port < 1 || port > MOST_PORT) {
                throw new IllegalArgumentException("\"" + item + "\" is not a host and a port");
            }
            Address address = new Address(parts.group(1), port);
            if (all.contains(address)) {
                throw new IllegalArgumentException(address + " is there twice");
            }
            all.add(address);
        }
        return all;
    }

    public static String join(List<Address> all) {
        List<String> texts = new ArrayList<>();
        for (Address address : all) {
            texts.add(address.toString());
        }
        return String.join("+", texts);
    }

    @Override
    public String toString() {
        return host + ":" + port;
    }
}
