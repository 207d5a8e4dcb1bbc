package dev.reprise.programs;

import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;

/** Holds a long chain, some of whose links were hashed before any checkpoint, and many strings, some interned. */
public final class Crowd {
    static final class Link {
        Link next;
        String label;
    }

    private Crowd() {}

    @SuppressWarnings({"ReferenceEquality", "StringCharset"}) // Identity is the question.
    public static void main(String[] args) {
        Link first = null;
        IdentityHashMap<Link, Integer> hashed = new IdentityHashMap<>();
        List<String> endings = List.of("", "é", "\\x\n", "€ 😀\0");
        for (int step = 0; step < 3; step++) {
            for (int i = 0; i < 200_000; i++) {
                Link link = new Link();
                link.next = first;
                link.label = step + " " + i + endings.get(i % endings.size());
                if (i % 101 == 0) {
                    link.label = link.label.intern();
                    hashed.put(link, i);
                }
                first = link;
            }
            long sum = 0;
            List<String> interned = new ArrayList<>();
            for (Link link = first; link != null; link = link.next) {
                sum += link.label.hashCode() + hashed.getOrDefault(link, 0);
                if (hashed.containsKey(link) && new String(link.label).intern() == link.label) {
                    interned.add(link.label);
                }
            }
            Steps.print(sum + " " + interned.size());
        }
    }
}
