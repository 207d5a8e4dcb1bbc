package dev.reprise.emulator;

import dev.reprise.cuda.ArrayDriver;

final class EmulatedArrayDriver implements ArrayDriver {}
