package dev.reprise.cuda;

/** A driver call that did not return {@code CUDA_SUCCESS}. */
public final class DriverException extends RuntimeException {
    private final int code;

    public DriverException(int code, String message) {
        super(message);
        this.code = code;
    }

    /** The {@code CUresult}. */
    public int code() {
        return code;
    }
}
