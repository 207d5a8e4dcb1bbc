package dev.reprise.gpu.libcuda;

import dev.reprise.cuda.MemoryDriver;

final class NativeMemoryDriver implements MemoryDriver {}
