package dev.reprise.gpu.arrays;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.reprise.cuda.ArrayShape;
import dev.reprise.cuda.ReferenceSetting;
import dev.reprise.cuda.TextureSpec;
import dev.reprise.replay.Words;
import java.util.List;
import java.util.Map;

/** The region that lists arrays, textures, surfaces and references. docs/cuda-arrays.md gives its layout. */
final class ArrayTable {
    static final String REGION = "gpu/arrays";

    /** RPGPUARR. */
    private static final long MAGIC = 0x5252415550475052L;

    private static final int VERSION = 1;

    private ArrayTable() {}

    static byte[] write(ArrayState state) {
        Words.Writer out = new Words.Writer(MAGIC, VERSION);
        // A texture may be over a peer's array, so all arrays come first.
        out.put(state.contexts.size());
        for (ArrayState.Holdings holdings : state.contexts.values()) {
            out.put(holdings.arrays.size());
            for (DeviceArray array : holdings.arrays) {
                ArrayShape s = array.shape;
                out.put(
                        array.handle,
                        array.context,
                        s.width(),
                        s.height(),
                        s.depth(),
                        s.format(),
                        s.channels(),
                        s.flags());
                out.array(array.levels);
            }
        }
        out.put(state.contexts.size());
        for (Map.Entry<Long, ArrayState.Holdings> context : state.contexts.entrySet()) {
            out.put(context.getKey(), context.getValue().objects.size());
            for (Map.Entry<Long, TextureObject> object :
                    context.getValue().objects.entrySet()) {
                TextureSpec s = object.getValue().spec();
                long source = object.getValue().isOrphan() ? 0 : s.source();
                out.put(object.getKey(), s.type(), source, s.format(), s.channels(), s.width(), s.height(), s.pitch());
                out.array(s.sampler()).array(s.view());
            }
        }
        out.put(state.modules.size());
        for (Map.Entry<Long, Map<Long, ModuleReference>> module : state.modules.entrySet()) {
            out.put(module.getKey(), module.getValue().size());
            for (ModuleReference reference : module.getValue().values()) {
                write(out, reference);
            }
        }
        return out.toBytes();
    }

    static void read(byte[] bytes, ArrayState state) {
        Words.Reader in = new Words.Reader("list of CUDA arrays", bytes, MAGIC, VERSION);
        for (int contexts = in.count(); contexts > 0; contexts--) {
            for (int left = in.count(); left > 0; left--) {
                state.add(new DeviceArray(in.next(), in.next(), shape(in), in.longs()));
            }
        }
        for (int contexts = in.count(); contexts > 0; contexts--) {
            long context = in.next();
            for (int left = in.count(); left > 0; left--) {
                state.add(context, in.next(), spec(in));
            }
        }
        for (int modules = in.count(); modules > 0; modules--) {
            long module = in.next();
            for (int left = in.count(); left > 0; left--) {
                state.add(module, reference(in, state));
            }
        }
        in.end();
    }

    private static void write(Words.Writer out, ModuleReference reference) {
        List<ModuleReference.Change> changes = reference.changes();
        out.put(reference.handle)
                .array(reference.name.getBytes(UTF_8))
                .put(reference.isSurface ? 1 : 0, changes.size());
        for (ModuleReference.Change change : changes) {
            out.array(change.setting().call.getBytes(UTF_8)).array(change.arguments());
        }
    }

    private static ArrayShape shape(Words.Reader in) {
        return new ArrayShape(in.next(), in.next(), in.next(), in.nextInt(), in.nextInt(), in.nextInt());
    }

    private static TextureSpec spec(Words.Reader in) {
        return new TextureSpec(
                in.nextInt(),
                in.next(),
                in.nextInt(),
                in.nextInt(),
                in.next(),
                in.next(),
                in.next(),
                in.ints(),
                in.longs());
    }

    private static ModuleReference reference(Words.Reader in, ArrayState state) {
        ModuleReference reference = new ModuleReference(in.next(), new String(in.bytes(), UTF_8), in.next() != 0);
        for (int left = in.count(); left > 0; left--) {
            String call = new String(in.bytes(), UTF_8);
            ReferenceSetting setting = ReferenceSetting.of(call);
            if (setting == null) {
                throw in.refusal("a reference was set with " + call + ", which this release does not know");
            }
            state.change(reference, setting, in.longs());
        }
        return reference;
    }
}
