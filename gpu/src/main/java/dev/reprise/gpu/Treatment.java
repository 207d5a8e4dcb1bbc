package dev.reprise.gpu;

/** What Reprise does about a CUDA call. */
enum Treatment {
    /** Leaves nothing to save but the contents of memory, and takes handles only as plain arguments that it reads. */
    HARMLESS,
    /** Harmless too, but returns a handle or takes one inside a struct. */
    HARMLESS_INDIRECT,
    /** Makes every later checkpoint refuse. */
    REFUSED,
    /** Makes checkpoints refuse until a {@link #LIFTS} call destroys what it made, or its context ends. */
    REFUSED_WHILE_ALIVE,
    LIFTS,

    INIT,
    CREATE_CONTEXT,
    DESTROY_CONTEXT,
    RETAIN_PRIMARY,
    RELEASE_PRIMARY,
    RESET_PRIMARY,
    SET_PRIMARY_FLAGS,
    PUSH_CONTEXT,
    POP_CONTEXT,
    SET_CONTEXT,
    SET_LIMIT,
    SET_CONTEXT_CACHE,

    ALLOCATE,
    ALLOCATE_PITCH,
    FREE,
    MEMORY_INFO,
    ADDRESS_RANGE,
    POINTER_ATTRIBUTE,
    POINTER_ATTRIBUTES,

    LOAD_FILE,
    LOAD_BYTES,
    LOAD_WITH_OPTIONS,
    LOAD_WITH_JIT_OPTIONS,
    GET_FUNCTION,
    SET_FUNCTION_ATTRIBUTE,
    SET_FUNCTION_CACHE,

    CREATE_STREAM,
    CREATE_EVENT,
    RECORD_EVENT,
    ELAPSED_TIME,
    DESTROY,

    /** Refused until the module in its second-last argument is unloaded. */
    LOOK_INTO_MODULE,
    /** Refused, and the arena has to do its part. */
    ENABLE_PEER,
    RUNTIME_ENABLE_PEER,
    RUNTIME_FREE,
    RUNTIME_RESET,
}
