package dev.reprise.programs;

/** Prints a system property before and after a line. */
public final class Greeting {
    private Greeting() {}

    public static void main(String[] args) {
        Steps.print(System.getProperty("greeting"));
        System.out.println(System.getProperty("greeting"));
    }
}
