package dev.reprise.emulator.base;

import dev.reprise.cuda.DriverException;

/** The values of {@code CUresult} that the emulator returns, with the driver's descriptions. */
public enum Result {
    SUCCESS(0, "no error"),
    INVALID_VALUE(1, "invalid argument"),
    OUT_OF_MEMORY(2, "out of memory"),
    NOT_INITIALIZED(3, "initialization error"),
    NO_DEVICE(100, "no CUDA-capable device is detected"),
    INVALID_DEVICE(101, "invalid device ordinal"),
    INVALID_IMAGE(200, "device kernel image is invalid"),
    INVALID_CONTEXT(201, "invalid device context"),
    UNSUPPORTED_LIMIT(215, "limit is not supported on this architecture"),
    INVALID_PTX(218, "a PTX JIT compilation failed"),
    FILE_NOT_FOUND(301, "file not found"),
    INVALID_HANDLE(400, "invalid resource handle"),
    NOT_FOUND(500, "named symbol not found"),
    NOT_READY(600, "device not ready"),
    ILLEGAL_ADDRESS(700, "an illegal memory access was encountered"),
    LAUNCH_OUT_OF_RESOURCES(701, "too many resources requested for launch"),
    CONTEXT_IS_DESTROYED(709, "context is destroyed"),
    ASSERT(710, "device-side assert triggered"),
    HOST_MEMORY_ALREADY_REGISTERED(712, "part or all of the requested memory range is already mapped"),
    HOST_MEMORY_NOT_REGISTERED(713, "pointer does not correspond to a registered memory region"),
    MISALIGNED_ADDRESS(716, "misaligned address"),
    INVALID_PC(718, "invalid program counter"),
    LAUNCH_FAILED(719, "unspecified launch failure"),
    NOT_PERMITTED(800, "operation not permitted"),
    NOT_SUPPORTED(801, "operation not supported");

    public final int code;
    public final String description;

    Result(int code, String description) {
        this.code = code;
        this.description = description;
    }

    public DriverException because(String reason) {
        return new DriverException(code, "CUDA_ERROR_" + name() + ": " + reason);
    }

    public DriverException at(long address, String reason) {
        return because("0x" + Long.toHexString(address) + " " + reason);
    }

    /** Fails with this result unless the condition holds. */
    public void unless(boolean condition, String reason) {
        if (!condition) {
            throw because(reason);
        }
    }
}
