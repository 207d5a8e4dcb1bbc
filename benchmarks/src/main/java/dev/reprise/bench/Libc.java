package dev.reprise.bench;

import com.sun.jna.LastErrorException;
import com.sun.jna.Library;
import com.sun.jna.Native;

/** What the JDK lacks. Starting {@code kill} as a program would add milliseconds to a timing. */
interface Libc extends Library {
    Libc INSTANCE = Native.load("c", Libc.class);

    int SIGUSR1 = 10;
    int SIGTERM = 15;
    int SIGCONT = 18;
    int SIGSTOP = 19;
    int O_RDONLY = 0;
    int POSIX_FADV_DONTNEED = 4;

    void kill(int pid, int signal) throws LastErrorException;

    void sched_setaffinity(int thread, long maskBytes, long[] mask) throws LastErrorException;

    int sched_getcpu();

    int open(String path, int flags) throws LastErrorException;

    void close(int descriptor) throws LastErrorException;

    void syncfs(int descriptor) throws LastErrorException;

    /** Returns an error number, or 0. */
    int posix_fadvise(int descriptor, long offset, long length, int advice);
}
