package dev.reprise.gpu.fixed;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.reprise.replay.Words;
import java.util.ArrayList;
import java.util.List;

/** The byte layout of the table of variables: the modules in the order of the log, each with its blocks. */
final class LayoutFormat {
    private static final long MAGIC = 0x5241565550475052L; // "RPGPUVAR"
    private static final int VERSION = 1;

    private LayoutFormat() {}

    static byte[] write(List<Layout> layouts) {
        Words.Writer out = new Words.Writer(MAGIC, VERSION).put(layouts.size());
        for (Layout layout : layouts) {
            out.put(layout.module(), layout.context(), layout.blocks().size());
            for (Block block : layout.blocks()) {
                out.array(block.name().getBytes(UTF_8)).put(block.address(), block.bytes(), block.isManaged() ? 1 : 0);
            }
        }
        return out.toBytes();
    }

    static List<Layout> read(byte[] table) {
        Words.Reader in = new Words.Reader("table of CUDA variables", table, MAGIC, VERSION);
        List<Layout> layouts = new ArrayList<>();
        for (int modulesLeft = in.count(); modulesLeft > 0; modulesLeft--) {
            Layout layout = new Layout(in.next(), in.next(), new ArrayList<>());
            for (int left = in.count(); left > 0; left--) {
                layout.blocks().add(new Block(new String(in.bytes(), UTF_8), in.next(), in.next(), in.next() != 0));
            }
            layouts.add(layout);
        }
        in.end();
        return layouts;
    }
}
