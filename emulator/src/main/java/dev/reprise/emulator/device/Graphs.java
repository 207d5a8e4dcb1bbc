package dev.reprise.emulator.device;

public final class Graphs {
    Graphs(Machine machine) {}
}
