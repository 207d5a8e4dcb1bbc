package dev.reprise.agent.os;

import com.sun.jna.LastErrorException;
import com.sun.jna.Native;
import com.sun.jna.NativeLibrary;
import com.sun.jna.Pointer;

/** The system calls of {@link Child}. They are apart, as one may be made before JNA has started. */
final class ChildCalls {
    static {
        Native.register(ChildCalls.class, NativeLibrary.getProcess());
    }

    private ChildCalls() {}

    static native int socketpair(int domain, int type, int protocol, int[] ends) throws LastErrorException;

    static native long send(int socket, byte[] bytes, long length, int flags) throws LastErrorException;

    static native long recv(int socket, byte[] bytes, long length, int flags) throws LastErrorException;

    static native int posix_spawn_file_actions_init(Pointer actions);

    static native int posix_spawn_file_actions_adddup2(Pointer actions, int from, int to);

    static native int posix_spawn_file_actions_addclose(Pointer actions, int descriptor);

    static native int posix_spawn_file_actions_destroy(Pointer actions);

    static native int posix_spawnattr_init(Pointer attributes);

    static native int posix_spawnattr_setsigmask(Pointer attributes, long[] mask);

    static native int posix_spawnattr_setflags(Pointer attributes, short flags);

    static native int posix_spawn(
            int[] pid, byte[] path, Pointer actions, Pointer attributes, Pointer arguments, Pointer environment);

    static native int setpriority(int which, int who, int nice);

    static native int close(int descriptor);

    static native int kill(int pid, int signal);

    static native int waitpid(int pid, long status, int options);
}
