package dev.reprise.files.undo;

import dev.reprise.files.os.Content;
import dev.reprise.files.os.Node;
import dev.reprise.files.os.Visit;
import java.io.IOException;
import java.nio.file.Path;
import java.util.NavigableMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** How a path is to be: a file is some file of today, cut to length, with blocks from the journal laid over it. */
final class Former {
    final NavigableMap<Integer, UndoFile.Entry> blocks = new TreeMap<>();

    /** Where the file is today, if anywhere. */
    final @Nullable Path source;

    final long sourceBytes;
    Note state;

    /** Nothing of today's goes into it. */
    Former(Note state) {
        this.state = state;
        source = null;
        sourceBytes = 0;
    }

    /** As the path is today. */
    Former(Path path) throws IOException {
        state = Note.of(path, Node.at(path));
        source = isFile() ? path : null;
        sourceBytes = state.number();
    }

    boolean isFile() {
        return state.type() == Note.Type.FILE;
    }

    long length() {
        return state.number();
    }

    /** How many bytes from the start can be had. */
    long available() {
        long bytes = sourceBytes;
        for (var block : blocks.entrySet()) {
            long start = Note.startOf(block.getKey());
            if (start <= bytes) {
                bytes = Math.max(bytes, start + block.getValue().dataBytes());
            }
        }
        return Math.min(bytes, length());
    }

    Content open() throws IOException {
        Visit base = source == null ? null : new Visit(source);
        return new Content() {
            @Override
            public byte[] read(long offset, int length) throws IOException {
                byte[] bytes = new byte[length];
                if (base != null) {
                    lay(base.read(offset, length), 0, bytes);
                }
                int first = (int) (offset / Note.BLOCK_BYTES);
                for (var block :
                        blocks.subMap(first, Note.blocksIn(offset + length)).entrySet()) {
                    lay(block.getValue().data(), (int) (Note.startOf(block.getKey()) - offset), bytes);
                }
                return bytes;
            }

            @Override
            public void close() throws IOException {
                if (base != null) {
                    base.close();
                }
            }
        };
    }

    private static void lay(byte[] part, int at, byte[] whole) {
        int skipped = Math.max(0, -at);
        int count = Math.min(part.length, whole.length - at) - skipped;
        if (count > 0) {
            System.arraycopy(part, skipped, whole, at + skipped, count);
        }
    }
}
