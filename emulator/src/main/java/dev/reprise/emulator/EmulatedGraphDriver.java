package dev.reprise.emulator;

import dev.reprise.cuda.GraphDriver;

final class EmulatedGraphDriver implements GraphDriver {}
