package dev.reprise.files;

import dev.reprise.files.open.Capture;
import dev.reprise.files.open.ChannelShape;
import dev.reprise.files.open.DescriptorShape;
import dev.reprise.files.open.ListingShape;
import dev.reprise.files.open.MappedShape;
import dev.reprise.files.open.Reopening;
import dev.reprise.files.undo.Journal;
import dev.reprise.files.watch.FilePatch;
import dev.reprise.files.watch.ListingPatch;
import dev.reprise.files.watch.Listings;
import dev.reprise.files.watch.Watcher;
import dev.reprise.files.zip.ZipShapes;
import dev.reprise.jvm.heap.Handler;
import dev.reprise.jvm.heap.HeapReader;
import dev.reprise.jvm.heap.HeapWriter;
import dev.reprise.jvm.heap.InstanceShape;
import dev.reprise.jvm.heap.Shape;
import dev.reprise.jvm.program.JdkPatch;
import dev.reprise.jvm.program.Program;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The way in to this module. */
public final class FileState implements Handler {
    private final Path undoneFrom;
    private final Consumer<String> tell;
    private final Watcher watcher;
    private final Capture capture;
    private final Reopening reopening;
    private final Listings listings = new Listings();
    private final DeleteOnExit deleteOnExit = new DeleteOnExit();

    /**
     * @param undoneFrom the journal's directory beside the snapshot that is restored
     * @param tell gets a line for the user when a restore has changed files
     */
    public FileState(Program program, Journal journal, Path undoneFrom, Consumer<String> tell) {
        this.undoneFrom = undoneFrom;
        this.tell = tell;
        watcher = new Watcher(program, journal);
        capture = new Capture(journal, watcher);
        reopening = new Reopening(journal, watcher);
    }

    @Override
    public String name() {
        return "files";
    }

    @Override
    public List<JdkPatch> patches() {
        return List.of(new FilePatch(), new ListingPatch());
    }

    @Override
    public void starting() {
        deleteOnExit.start();
        watcher.start();
    }

    @Override
    public @Nullable Shape shapeOf(Class<?> type) {
        return switch (type.getName()) {
            case "java.io.FileDescriptor" -> new DescriptorShape(capture, reopening);
            case "sun.nio.ch.FileChannelImpl" -> new ChannelShape(type, reopening);
            case "java.nio.DirectByteBuffer", "java.nio.DirectByteBufferR" -> new MappedShape(type, capture, reopening);
            case "sun.nio.fs.UnixDirectoryStream", "sun.nio.fs.UnixSecureDirectoryStream" ->
                new ListingShape(type, listings, reopening);
            case "sun.nio.fs.UnixDirectoryStream$UnixDirectoryIterator" -> new InstanceShape(type);
            default -> ZipShapes.of(type);
        };
    }

    @Override
    public void write(HeapWriter heap) {
        capture.write(heap);
        deleteOnExit.write(heap);
    }

    @Override
    public void read(HeapReader heap) {
        reopening.read(heap);
        deleteOnExit.read(heap);
    }

    @Override
    public void resuming() {
        reopening.run(undoneFrom, tell);
        deleteOnExit.resume();
    }
}
