package dev.reprise.jvm.heap;

import java.net.DatagramSocket;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.Buffer;
import java.util.List;

/** What to do about an object that cannot be saved. */
public final class Remedies {
    private static final String IN_A_RESOURCE = " in the beforeCheckpoint of an org.crac Resource, and ";

    public static final String FOR_A_CHILD = "wait for the child process and drop the reference, or end it"
            + IN_A_RESOURCE + "start it again in afterRestore.";
    public static final String FOR_NATIVE_MEMORY = "keep the data in arrays or ByteBuffer.allocateDirect, or free it"
            + IN_A_RESOURCE + "allocate it again in afterRestore.";

    private static final String FOR_A_SOCKET =
            "close the connection and drop the reference" + IN_A_RESOURCE + "open it again in afterRestore.";
    private static final List<String> NETWORK_WORDS = List.of("Socket", "Datagram", "Selector", "Http");

    private Remedies() {}

    static String of(Object object) {
        String name = object.getClass().getName();
        if (object instanceof Socket
                || object instanceof ServerSocket
                || object instanceof DatagramSocket
                || NETWORK_WORDS.stream().anyMatch(name::contains)) {
            return FOR_A_SOCKET;
        } else if (object instanceof Process || name.startsWith("java.lang.Process")) {
            return FOR_A_CHILD;
        } else if (object instanceof Buffer || name.contains(".foreign.")) {
            return FOR_NATIVE_MEMORY;
        } else if (object instanceof ClassLoader) {
            return "put its classes on the class path instead.";
        }
        return "drop the reference when the object is not in use, or drop it" + IN_A_RESOURCE
                + "make the object again in afterRestore.";
    }
}
