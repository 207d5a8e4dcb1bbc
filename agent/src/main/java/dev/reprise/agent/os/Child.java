package dev.reprise.agent.os;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import com.sun.jna.LastErrorException;
import com.sun.jna.Memory;
import com.sun.jna.Native;
import com.sun.jna.StringArray;
import java.io.EOFException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.List;

/**
 * A child process with a socket for its stdin. Unlike a {@link Process}, it can be kept across an exec, and is deaf from
 * its birth to the signals that a scheduler sends to all of a job's processes.
 */
public final class Child {
    private static final int AF_UNIX = 1;
    private static final int STREAM_CLOSED_ON_EXEC = 0x80001;
    private static final int MSG_NOSIGNAL = 0x4000;
    private static final short SPAWN_SETS_MASK = 8;
    private static final int EINTR = 4;
    private static final int SIGKILL = 9;

    /** HUP, INT, QUIT, USR1 and TERM. */
    private static final long DEAF_TO = 1L | 1L << 1 | 1L << 2 | 1L << 9 | 1L << 14;

    /** More than any C library's spawn structures take. */
    private static final int STRUCTURE_BYTES = 1024;

    public final int pid;

    /** This side's descriptor. */
    public final int socket;

    public Child(int pid, int socket) {
        this.pid = pid;
        this.socket = socket;
    }

    /**
     * Its stdout and stderr are this process's stderr.
     *
     * @param environment each as {@code NAME=value}, a byte to a character
     */
    public static Child start(List<String> command, String encoding, List<String> environment, int nice)
            throws IOException {
        int[] ends = new int[2];
        int[] pid = new int[1];
        try (Memory actions = new Memory(STRUCTURE_BYTES);
                Memory attributes = new Memory(STRUCTURE_BYTES)) {
            ChildCalls.socketpair(AF_UNIX, STREAM_CLOSED_ON_EXEC, 0, ends);
            ChildCalls.posix_spawn_file_actions_init(actions);
            ChildCalls.posix_spawn_file_actions_adddup2(actions, ends[1], 0);
            ChildCalls.posix_spawn_file_actions_adddup2(actions, Posix.STDERR, 1);
            for (int descriptor : Posix.descriptorsBeyondStdio()) {
                ChildCalls.posix_spawn_file_actions_addclose(actions, descriptor);
            }
            long[] mask = new long[16];
            mask[0] = DEAF_TO;
            ChildCalls.posix_spawnattr_init(attributes);
            ChildCalls.posix_spawnattr_setsigmask(attributes, mask);
            ChildCalls.posix_spawnattr_setflags(attributes, SPAWN_SETS_MASK);
            int error = ChildCalls.posix_spawn(
                    pid,
                    Native.toByteArray(command.get(0), encoding),
                    actions,
                    attributes,
                    new StringArray(command.toArray(new String[0]), encoding),
                    new StringArray(environment.toArray(new String[0]), ISO_8859_1.name()));
            ChildCalls.posix_spawn_file_actions_destroy(actions);
            ChildCalls.close(ends[1]);
            if (error != 0) {
                ChildCalls.close(ends[0]);
                throw new IOException(command.get(0) + " cannot be started: " + Posix.describe(error));
            }
        } catch (LastErrorException e) {
            throw new IOException(e.getMessage(), e);
        }
        // Its threads are yet to be made, and inherit this.
        ChildCalls.setpriority(0, pid[0], nice);
        return new Child(pid[0], ends[0]);
    }

    /** Sends it all. */
    public void write(byte[] bytes) throws IOException {
        for (int done = 0; done < bytes.length; ) {
            try {
                done += (int) ChildCalls.send(
                        socket, Arrays.copyOfRange(bytes, done, bytes.length), bytes.length - done, MSG_NOSIGNAL);
            } catch (LastErrorException e) {
                rethrowUnlessInterrupted(e);
            }
        }
    }

    /** Exactly so many. */
    public byte[] read(int length) throws IOException {
        ByteBuffer all = ByteBuffer.allocate(length);
        for (byte[] part = new byte[length]; all.hasRemaining(); ) {
            try {
                int count = (int) ChildCalls.recv(socket, part, all.remaining(), 0);
                if (count == 0) {
                    throw new EOFException("it has ended");
                }
                all.put(part, 0, count);
            } catch (LastErrorException e) {
                rethrowUnlessInterrupted(e);
            }
        }
        return all.array();
    }

    private static void rethrowUnlessInterrupted(LastErrorException e) throws IOException {
        if (e.getErrorCode() != EINTR) {
            throw new IOException("it has ended", e);
        }
    }

    /** Ends it, if it has not ended. Call it once, as its pid is free afterward. */
    public void end() {
        ChildCalls.close(socket);
        ChildCalls.kill(pid, SIGKILL);
        ChildCalls.waitpid(pid, 0, 0);
    }
}
