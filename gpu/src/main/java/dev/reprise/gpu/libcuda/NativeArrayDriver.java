package dev.reprise.gpu.libcuda;

import dev.reprise.cuda.ArrayDriver;

final class NativeArrayDriver implements ArrayDriver {}
