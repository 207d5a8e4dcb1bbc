package dev.reprise.agent.crac;

import dev.reprise.jvm.heap.Handler;
import dev.reprise.jvm.heap.InstanceShape;
import dev.reprise.jvm.heap.Shape;
import java.net.DatagramSocket;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.channels.Channel;
import java.nio.channels.Selector;
import java.nio.channels.spi.SelectorProvider;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Saves closed sockets and selectors, since a callback that closes one seldom drops its reference too. */
final class ClosedSockets implements Handler {
    /** With their nested classes. */
    private static final Set<String> CLASSES = Set.of(
            "java.net.DatagramSocket",
            "java.net.ServerSocket",
            "java.net.Socket",
            "java.net.SocksSocketImpl",
            "java.net.UnixDomainSocketAddress",
            "sun.nio.ch.DatagramChannelImpl",
            "sun.nio.ch.DatagramSocketAdaptor",
            "sun.nio.ch.EPollSelectorImpl",
            "sun.nio.ch.NioSocketImpl",
            "sun.nio.ch.SelectionKeyImpl",
            "sun.nio.ch.ServerSocketAdaptor",
            "sun.nio.ch.ServerSocketChannelImpl",
            "sun.nio.ch.SocketAdaptor",
            "sun.nio.ch.SocketChannelImpl");

    /** A closed socket no longer reads its fields of these types. */
    private static final Set<String> SPENT = Set.of(
            "java.io.FileDescriptor",
            "java.lang.ref.Cleaner$Cleanable",
            "sun.nio.ch.EventFD",
            "sun.nio.ch.Interruptible",
            "sun.nio.ch.MembershipRegistry",
            "sun.nio.ch.NativeSocketAddress");

    @Override
    public String name() {
        return "closed sockets";
    }

    @Override
    public @Nullable Shape shapeOf(Class<?> type) {
        String name = type.getName();
        if (name.equals("sun.nio.ch.EPollSelectorProvider")) {
            return reader -> SelectorProvider.provider();
        }
        int nested = name.indexOf('$');
        boolean isKnown = !type.isHidden() && CLASSES.contains(nested < 0 ? name : name.substring(0, nested));
        boolean isKeySet = name.startsWith("sun.nio.ch.Util$") && Set.class.isAssignableFrom(type);
        return isKnown || isKeySet ? new IfClosed(type) : null;
    }

    private static final class IfClosed extends InstanceShape {
        IfClosed(Class<?> type) {
            super(type, field -> !SPENT.contains(field.getType().getName()));
        }

        @Override
        public @Nullable String obstacle(Object object) {
            boolean isOpen = (object instanceof Socket socket && !socket.isClosed())
                    || (object instanceof ServerSocket server && !server.isClosed())
                    || (object instanceof DatagramSocket datagrams && !datagrams.isClosed())
                    || (object instanceof Channel channel && channel.isOpen())
                    || (object instanceof Selector selector && selector.isOpen());
            return isOpen ? "a " + object.getClass().getName() + " that is open" : null;
        }
    }
}
