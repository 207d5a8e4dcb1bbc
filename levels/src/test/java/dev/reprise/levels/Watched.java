package dev.reprise.levels;

import dev.reprise.levels.format.Code;
import dev.reprise.levels.shelf.Shelf;
import dev.reprise.storage.Crew;
import java.io.IOException;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;

/** A shelf whose changes can be counted, held up and failed. */
final class Watched implements Shelf {
    final AtomicLong bytesPut = new AtomicLong();
    volatile Crew.Task beforeEachChange = () -> {};
    private final Shelf shelf;

    Watched(Shelf shelf) {
        this.shelf = shelf;
    }

    Level level(Policy policy) {
        return new Level(Code.NONE, List.of(this), policy);
    }

    @Override
    public String name() {
        return shelf.name();
    }

    @Override
    public boolean isNear() {
        return shelf.isNear();
    }

    @Override
    public List<String> folders() throws IOException {
        return shelf.folders();
    }

    @Override
    public List<String> list(String folder) throws IOException {
        return shelf.list(folder);
    }

    @Override
    public byte[] get(String folder, String name) throws IOException {
        return shelf.get(folder, name);
    }

    @Override
    public void put(String folder, String name, byte[] bytes, int length, boolean isCommit) throws IOException {
        beforeEachChange.run();
        shelf.put(folder, name, bytes, length, isCommit);
        bytesPut.addAndGet(length);
    }

    @Override
    public void delete(String folder, List<String> names) throws IOException {
        for (String name : names) {
            beforeEachChange.run();
            shelf.delete(folder, List.of(name));
        }
    }
}
