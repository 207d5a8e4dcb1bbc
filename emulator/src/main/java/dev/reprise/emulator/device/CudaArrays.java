package dev.reprise.emulator.device;

public final class CudaArrays {
    CudaArrays(Machine machine) {}
}
