package dev.reprise.levels;

import dev.reprise.levels.format.Code;
import dev.reprise.levels.shelf.Shelf;
import java.util.List;

/**
 * One way of keeping snapshots: each shelf has a shard of every piece. A full copy is the code with one shard.
 *
 * @param shelves as many as the code has shards
 */
public record Level(Code code, List<Shelf> shelves, Policy policy) {
    public String name() {
        return code.equals(Code.NONE) ? shelves.get(0).name() : "the " + code.data() + "+" + code.parity() + " stripes";
    }

    public boolean isNear() {
        return shelves.get(0).isNear();
    }
}
