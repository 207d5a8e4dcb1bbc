package dev.reprise.gpu.libcuda;

import dev.reprise.cuda.GraphDriver;

final class NativeGraphDriver implements GraphDriver {}
