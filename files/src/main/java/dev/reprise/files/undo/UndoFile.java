package dev.reprise.files.undo;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.reprise.files.os.Fd;
import dev.reprise.files.os.Libc;
import dev.reprise.files.os.Node;
import dev.reprise.files.os.Private;
import dev.reprise.seam.RepriseException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.zip.CRC32C;

/**
 * One file of the journal, open for appending. Each record is:
 *
 * <pre>
 *  0 u32 checksum of the next 44 bytes    20 u32 bytes of the data
 *  4 u8  version, u8 type, u16 zero       24 u32 checksum of the names
 *  8 u32 permissions                      28 u32 checksum of the data
 * 12 u32 bytes of the path                32 i64 number
 * 16 u32 bytes of the other name          40 i64 time of modification
 * 48 the path, the other name, the data
 * </pre>
 */
final class UndoFile implements AutoCloseable {
    private static final int HEADER_BYTES = 48;
    private static final byte VERSION = 1;

    /** A record that has been read, but for its data. */
    record Entry(Note note, Path file, long dataAt, int dataBytes, int dataChecksum) {
        byte[] data() throws IOException {
            try (Fd fd = Fd.open(file, Libc.O_RDONLY)) {
                byte[] data = fd.read(dataAt, dataBytes);
                if (checksum(data, 0) != dataChecksum) {
                    throw damaged(file, dataAt);
                }
                return data;
            }
        }
    }

    private final Fd fd;
    private long end;

    /** Drops a torn tail. */
    UndoFile(Path path) throws IOException {
        fd = Private.file(path);
        List<Entry> entries = read(path);
        if (!entries.isEmpty()) {
            Entry last = entries.get(entries.size() - 1);
            end = last.dataAt() + last.dataBytes();
        }
        fd.truncate(end);
    }

    void append(Note note, byte[] data) throws IOException {
        byte[] path = note.path().toString().getBytes(UTF_8);
        byte[] other = note.other().getBytes(UTF_8);
        byte[] head = new byte[HEADER_BYTES + path.length + other.length];
        ByteBuffer out = ByteBuffer.wrap(head).order(ByteOrder.LITTLE_ENDIAN);
        out.put(HEADER_BYTES, path).put(HEADER_BYTES + path.length, other);
        out.putInt(0).put(VERSION).put(note.type().letter).putShort((short) 0).putInt(note.permissions());
        out.putInt(path.length).putInt(other.length).putInt(data.length);
        out.putInt(checksum(head, HEADER_BYTES)).putInt(checksum(data, 0));
        out.putLong(note.number()).putLong(note.modified());
        out.putInt(0, checksum(Arrays.copyOf(head, HEADER_BYTES), Integer.BYTES));
        fd.write(end, head);
        fd.write(end + head.length, data);
        end += head.length + data.length;
    }

    void sync() throws IOException {
        fd.sync();
    }

    @Override
    public void close() throws IOException {
        fd.close();
    }

    /** A last record that a crash cut short is left out: the change that it announces never began. */
    static List<Entry> read(Path file) throws IOException {
        List<Entry> entries = new ArrayList<>();
        long size = Node.at(file).size();
        try (Fd fd = Fd.open(file, Libc.O_RDONLY)) {
            for (long at = 0; at + HEADER_BYTES <= size; ) {
                byte[] header = fd.read(at, HEADER_BYTES);
                ByteBuffer in = ByteBuffer.wrap(header).order(ByteOrder.LITTLE_ENDIAN);
                if (in.getInt(0) != checksum(header, Integer.BYTES)) {
                    requireZeros(fd, file, at + HEADER_BYTES, size);
                    break;
                }
                int pathBytes = in.getInt(12);
                int nameBytes = pathBytes + in.getInt(16);
                long dataAt = at + HEADER_BYTES + nameBytes;
                int dataBytes = in.getInt(20);
                byte[] names = fd.read(at + HEADER_BYTES, nameBytes);
                at = dataAt + dataBytes;
                if (at > size || (at == size && checksum(fd.read(dataAt, dataBytes), 0) != in.getInt(28))) {
                    break;
                } else if (checksum(names, 0) != in.getInt(24)) {
                    requireZeros(fd, file, at, size);
                    break;
                }
                Note note = new Note(
                        type(in.get(4), in.get(5), file),
                        Path.of(new String(names, 0, pathBytes, UTF_8)),
                        new String(names, pathBytes, nameBytes - pathBytes, UTF_8),
                        in.getLong(32),
                        in.getInt(8),
                        in.getLong(40));
                entries.add(new Entry(note, file, dataAt, dataBytes, in.getInt(28)));
            }
        }
        return entries;
    }

    /** A power cut can leave zeros at the end of a file. Anything else after a bad record is damage. */
    private static void requireZeros(Fd fd, Path file, long from, long size) throws IOException {
        for (long at = from; at < size; at += Note.BLOCK_BYTES) {
            byte[] bytes = fd.read(at, Note.bytesIn(0, size - at));
            if (!Arrays.equals(bytes, new byte[bytes.length])) {
                throw damaged(file, from);
            }
        }
    }

    private static Note.Type type(byte version, byte letter, Path file) {
        for (Note.Type type : Note.Type.values()) {
            if (version == VERSION && type.letter == letter) {
                return type;
            }
        }
        throw new RepriseException(file + " was written by a later release of Reprise. Use that one.");
    }

    private static RepriseException damaged(Path file, long at) {
        return new RepriseException("The undo journal " + file + " is damaged near byte " + at
                + ", so the program's files cannot be put back as they were. Put back an intact copy of it.");
    }

    private static int checksum(byte[] bytes, int from) {
        CRC32C crc = new CRC32C();
        crc.update(bytes, from, bytes.length - from);
        return (int) crc.getValue();
    }
}
