package dev.reprise.programs;

/** Fills 48 MiB with two million small objects. */
public final class Crowded {
    record Link(Link next, long value) {}

    private Crowded() {}

    public static void main(String[] args) {
        Link head = null;
        for (int i = 0; i < 2_000_000; i++) {
            head = new Link(head, i);
        }
        Steps.print("built");
        System.out.println(head.next().value());
    }
}
