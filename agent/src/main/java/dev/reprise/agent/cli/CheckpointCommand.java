package dev.reprise.agent.cli;

import dev.reprise.agent.os.ControlSocket;
import dev.reprise.seam.RepriseException;
import java.io.IOException;
import java.net.UnixDomainSocketAddress;
import java.nio.channels.Channels;
import java.nio.channels.SocketChannel;
import java.nio.charset.StandardCharsets;
import java.nio.file.AccessDeniedException;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.concurrent.locks.LockSupport;

/** {@code checkpoint PID}. */
final class CheckpointCommand {
    private static final Duration START_UP = Duration.ofSeconds(10);
    private static final Duration RETRY = Duration.ofMillis(20);

    private CheckpointCommand() {}

    static int run(long pid) {
        byte[] reply;
        try (SocketChannel job = connect(pid)) {
            reply = Channels.newInputStream(job).readAllBytes();
        } catch (NoSuchFileException e) {
            throw new RepriseException(
                    "There is no process " + pid + " on this node. Give the pid of the job's JVM.", e);
        } catch (AccessDeniedException e) {
            throw new RepriseException("Process " + pid + " is another user's. Run this as that user.", e);
        } catch (IOException e) {
            throw new RepriseException(
                    "Process " + pid + " cannot be asked for a checkpoint (" + e.getMessage()
                            + "). Give the pid of a JVM that was started with Reprise's -javaagent flag, or of a restore.",
                    e);
        }
        if (reply.length == 0) {
            throw new RepriseException("Process " + pid + " ended before it committed a checkpoint.");
        }
        String message = new String(reply, 1, reply.length - 1, StandardCharsets.UTF_8);
        if (reply[0] != ControlSocket.SUCCESS) {
            throw new RepriseException(message);
        }
        System.out.println(message);
        return 0;
    }

    /** A job that has only just been started is not listening yet. */
    private static SocketChannel connect(long pid) throws IOException {
        while (true) {
            Path socket = ControlSocket.of(pid);
            ControlSocket.secureDirectory(socket, pid);
            try {
                return SocketChannel.open(UnixDomainSocketAddress.of(socket));
            } catch (IOException e) {
                if (!isYoungJvm(pid)) {
                    throw new IOException("no agent answers", e);
                }
                LockSupport.parkNanos(RETRY.toNanos());
            }
        }
    }

    private static boolean isYoungJvm(long pid) {
        return ProcessHandle.of(pid)
                .map(ProcessHandle::info)
                .filter(info -> info.command().orElse("").endsWith("/java"))
                .flatMap(ProcessHandle.Info::startInstant)
                .filter(start -> start.plus(START_UP).isAfter(Instant.now()))
                .isPresent();
    }
}
