package dev.reprise.files.undo;

import dev.reprise.files.os.Node;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/**
 * One record of the journal: how a path was before a change.
 *
 * @param other a link's target, or a renamed file's new name
 * @param number a file's length, or a block's index
 */
record Note(Type type, Path path, String other, long number, int permissions, long modified) {
    /** Blocks are the unit in which a file's bytes are kept before they are overwritten. */
    static final int BLOCK_BYTES = 1 << 20;

    /** The letter stands for it in the journal. */
    enum Type {
        ABSENT('A'),
        FILE('F'),
        DIRECTORY('D'),
        LINK('L'),
        BLOCK('B'),
        RENAME('R');

        final byte letter;

        Type(char letter) {
            this.letter = (byte) letter;
        }
    }

    static Note of(Path path, Node node) throws IOException {
        return switch (node.kind()) {
            case FILE -> new Note(Type.FILE, path, "", node.size(), node.permissions(), node.modified());
            case DIRECTORY -> new Note(Type.DIRECTORY, path, "", 0, node.permissions(), 0);
            case LINK -> new Note(Type.LINK, path, Files.readSymbolicLink(path).toString(), 0, 0, 0);
            case ABSENT, DEVICE, OTHER -> absent(path);
        };
    }

    static Note absent(Path path) {
        return new Note(Type.ABSENT, path, "", 0, 0, 0);
    }

    static Note block(Path path, int index) {
        return new Note(Type.BLOCK, path, "", index, 0, 0);
    }

    static Note rename(Path from, Path to) {
        return new Note(Type.RENAME, from, to.toString(), 0, 0, 0);
    }

    static int blocksIn(long bytes) {
        return Math.toIntExact((bytes + BLOCK_BYTES - 1) / BLOCK_BYTES);
    }

    static long startOf(int block) {
        return (long) block * BLOCK_BYTES;
    }

    /** How much of the block lies in a file of that length. */
    static int bytesIn(int block, long length) {
        return (int) Math.max(0, Math.min(BLOCK_BYTES, length - startOf(block)));
    }
}
