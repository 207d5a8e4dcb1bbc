package dev.reprise.programs;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.StandardOpenOption.APPEND;
import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.DELETE_ON_CLOSE;
import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.WRITE;

import java.io.BufferedInputStream;
import java.io.BufferedReader;
import java.io.File;
import java.io.FileDescriptor;
import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.io.FileReader;
import java.io.FileWriter;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.PrintWriter;
import java.io.RandomAccessFile;
import java.io.Writer;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.channels.FileLock;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Scanner;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Holds files open in every way that Java has, and uses each at every step. */
public final class OpenFiles {
    static final class Counted extends FileOutputStream {
        int writes;

        Counted(String name) throws IOException {
            super(name);
        }

        @Override
        public void write(int b) throws IOException {
            super.write(b + writes++);
        }
    }

    private static final List<Object> NEVER_CLOSED = new ArrayList<>();

    private OpenFiles() {}

    /** Returns only when the JDK's cleaners have closed the file. */
    private static void drop(Path file) throws Exception {
        NEVER_CLOSED.clear();
        for (boolean isOpen = true; isOpen; Thread.sleep(5)) {
            System.gc();
            isOpen = false;
            for (File descriptor : new File("/proc/self/fd").listFiles()) {
                isOpen |= descriptor.getCanonicalPath().equals(file.toRealPath().toString());
            }
        }
    }

    public static void main(String[] args) throws Exception {
        Path input = Files.write(
                Path.of("input.txt"),
                IntStream.range(0, 20_000).mapToObj(i -> "row " + i).toList());
        File doomed = Files.createFile(Path.of("doomed")).toFile();
        doomed.deleteOnExit();
        NEVER_CLOSED.add(new FileInputStream(doomed));
        NEVER_CLOSED.add(FileChannel.open(doomed.toPath()));
        FileInputStream closed = new FileInputStream("input.txt");
        closed.close();
        OutputStream console = new FileOutputStream(FileDescriptor.out);
        try (BufferedReader reader = new BufferedReader(new FileReader("input.txt", UTF_8));
                BufferedReader nioReader = Files.newBufferedReader(input);
                InputStream bytes = new BufferedInputStream(Files.newInputStream(input), 16);
                Stream<String> lines = Files.lines(input);
                Scanner scanner = new Scanner(input, UTF_8);
                InputStream zeros = new FileInputStream("/dev/zero");
                OutputStream sink = new FileOutputStream("/dev/null");
                PrintWriter appended = new PrintWriter(new FileWriter("appended.txt", UTF_8, true));
                Writer nioWriter = Files.newBufferedWriter(Path.of("nio.txt"));
                OutputStream nioAppended = Files.newOutputStream(Path.of("nio.log"), CREATE, APPEND);
                Counted counted = new Counted("counted.bin");
                RandomAccessFile table = new RandomAccessFile("table.bin", "rw");
                FileChannel scratch = FileChannel.open(Path.of("scratch"), CREATE, READ, WRITE, DELETE_ON_CLOSE);
                FileChannel guard = FileChannel.open(Path.of("guard"), CREATE, WRITE)) {
            FileLock lock = guard.lock();
            Iterator<String> rest = lines.iterator();
            for (int step = 1; step <= 6; step++) {
                reader.skip(9000);
                nioReader.skip(9001);
                String row = reader.readLine() + nioReader.readLine() + rest.next() + scanner.nextLine();
                row += new String(bytes.readNBytes(21), UTF_8).replace('\n', ' ') + zeros.read();
                appended.println(row);
                nioWriter.write(row.repeat(50));
                nioAppended.write(step);
                sink.write(step);
                counted.write(step);
                counted.getChannel().write(ByteBuffer.wrap(new byte[] {(byte) step}), 0);
                table.writeLong(table.getFilePointer());
                table.getChannel().write(ByteBuffer.allocate(4).putInt(0, step), 0);
                scratch.write(ByteBuffer.allocate(4).putInt(0, step));
                ByteBuffer all = ByteBuffer.allocate(64);
                scratch.read(all, 0);
                guard.write(ByteBuffer.allocate(1));
                console.write("console\n".getBytes(UTF_8));
                Steps.print(row + " " + all.flip().hashCode() + " "
                        + table.getChannel().position() + " " + doomed.exists() + " "
                        + closed.getFD().valid() + " " + lock.isValid());
            }
            lock.release();
            guard.lock().release();
        }
        drop(doomed.toPath());
    }
}
