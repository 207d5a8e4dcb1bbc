package dev.reprise.emulator;

import dev.reprise.cuda.MemoryDriver;

final class EmulatedMemoryDriver implements MemoryDriver {}
