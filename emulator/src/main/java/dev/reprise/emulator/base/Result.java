package dev.reprise.emulator.base;

import dev.reprise.cuda.DriverException;

/** The values of {@code CUresult} that the emulator returns, with the driver's descriptions. */
public enum Result {
    SUCCESS(0, "no error"),
    INVALID_VALUE(1, "invalid argument"),
    OUT_OF_MEMORY(2, "out of memory"),
    NOT_INITIALIZED(3, "initialization error"),
    INVALID_PITCH(12, "invalid pitch argument"),
    INVALID_CHANNEL_DESCRIPTOR(20, "invalid channel descriptor"),
    INVALID_MEMCPY_DIRECTION(21, "invalid copy direction for memcpy"),
    INVALID_FILTER_SETTING(26, "linear filtering not supported for non-float type"),
    INVALID_NORM_SETTING(27, "read as normalized float not supported for 32-bit non float type"),
    NO_DEVICE(100, "no CUDA-capable device is detected"),
    INVALID_DEVICE(101, "invalid device ordinal"),
    INVALID_IMAGE(200, "device kernel image is invalid"),
    INVALID_CONTEXT(201, "invalid device context"),
    UNSUPPORTED_LIMIT(215, "limit is not supported on this architecture"),
    PEER_ACCESS_UNSUPPORTED(217, "peer access is not supported between these two devices"),
    INVALID_PTX(218, "a PTX JIT compilation failed"),
    FILE_NOT_FOUND(301, "file not found"),
    INVALID_HANDLE(400, "invalid resource handle"),
    ILLEGAL_STATE(401, "the operation cannot be performed in the present state"),
    NOT_FOUND(500, "named symbol not found"),
    NOT_READY(600, "device not ready"),
    ILLEGAL_ADDRESS(700, "an illegal memory access was encountered"),
    LAUNCH_OUT_OF_RESOURCES(701, "too many resources requested for launch"),
    PEER_ACCESS_ALREADY_ENABLED(704, "peer access is already enabled"),
    PEER_ACCESS_NOT_ENABLED(705, "peer access has not been enabled"),
    CONTEXT_IS_DESTROYED(709, "context is destroyed"),
    ASSERT(710, "device-side assert triggered"),
    HOST_MEMORY_ALREADY_REGISTERED(712, "part or all of the requested memory range is already mapped"),
    HOST_MEMORY_NOT_REGISTERED(713, "pointer does not correspond to a registered memory region"),
    MISALIGNED_ADDRESS(716, "misaligned address"),
    INVALID_PC(718, "invalid program counter"),
    LAUNCH_FAILED(719, "unspecified launch failure"),
    NOT_PERMITTED(800, "operation not permitted"),
    NOT_SUPPORTED(801, "operation not supported"),
    STREAM_CAPTURE_UNSUPPORTED(900, "operation not permitted when stream is capturing"),
    STREAM_CAPTURE_INVALIDATED(901, "operation failed due to a previous error during capture"),
    STREAM_CAPTURE_UNMATCHED(903, "the capture was not initiated in this stream"),
    STREAM_CAPTURE_UNJOINED(904, "capturing stream has unjoined work"),
    STREAM_CAPTURE_ISOLATION(905, "dependency created on uncaptured work in another stream"),
    STREAM_CAPTURE_IMPLICIT(906, "operation would make the legacy stream depend on a capturing blocking stream"),
    CAPTURED_EVENT(907, "operation not permitted on an event last recorded in a capturing stream"),
    STREAM_CAPTURE_WRONG_THREAD(908, "attempt to terminate a thread-local capture sequence from another thread"),
    GRAPH_EXEC_UPDATE_FAILURE(
            910,
            "the graph update was not performed because it included changes which violated "
                    + "constraints specific to instantiated graph update");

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
