package dev.reprise.emulator.device;

import dev.reprise.cuda.ArrayShape;
import dev.reprise.cuda.ReferenceSetting;
import dev.reprise.cuda.TextureSpec;
import dev.reprise.emulator.base.Result;
import dev.reprise.emulator.kernel.Sampler;
import dev.reprise.emulator.kernel.Texture;
import dev.reprise.emulator.ptx.Symbol;
import java.util.Arrays;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The texture and surface references of modules. */
public final class References {
    private final Machine machine;

    /** A reference that has been looked up. */
    final class Reference implements Handles.Owned {
        /** What it reads. The format and the sampler are kept apart, as calls change them later. */
        @Nullable
        TextureSpec binding;

        private final long handle = machine.handles.add(this);
        private final long module;
        private final Context context;
        private final Sampler sampler = Sampler.clamping();
        private int format = 0x20;
        private int channels = 1;
        private @Nullable Texture texture;

        private Reference(long module, Context context) {
            this.module = module;
            this.context = context;
        }

        @Override
        public Context context() {
            return context;
        }

        Texture texture() {
            if (texture == null) {
                TextureSpec b = Objects.requireNonNull(binding);
                TextureSpec spec = new TextureSpec(
                        b.type(),
                        b.source(),
                        format,
                        channels,
                        b.width(),
                        b.height(),
                        b.pitch(),
                        b.sampler(),
                        b.view());
                texture = new Texture(machine.arrays.objects.images(spec), sampler);
            }
            return texture;
        }

        private void bind(int type, long source, long width, long height, long pitch) {
            if (type < TextureSpec.LINEAR) {
                ArrayShape shape = machine.arrays
                        .images(source, type == TextureSpec.MIPMAP)
                        .get(0)
                        .shape();
                setFormat(shape.format(), shape.channels());
            }
            binding = source == 0
                    ? null
                    : new TextureSpec(type, source, 0, 0, width, height, pitch, sampler.words(), new long[0]);
        }

        private void setFormat(long newFormat, long newChannels) {
            CudaArrays.checkFormat((int) newFormat, (int) newChannels);
            format = (int) newFormat;
            channels = (int) newChannels;
        }
    }

    References(Machine machine) {
        this.machine = machine;
    }

    public long lookUp(long handle, String name, boolean isSurface) {
        synchronized (machine) {
            LoadedModule module = machine.handles.get(handle, LoadedModule.class);
            if (!(module.unit.scope().find(name) instanceof Symbol.Reference symbol) || symbol.isSurface != isSurface) {
                throw Result.NOT_FOUND.because("the module has no such reference named " + name);
            }
            Context context = module.context();
            return context.textures.references.computeIfAbsent(symbol, key -> new Reference(handle, context)).handle;
        }
    }

    /** How far an address lies beyond the one that a reference is bound to in its place. */
    public static long offsetOf(long address) {
        return address % Hardware.ALIGNMENT;
    }

    public void set(long handle, ReferenceSetting setting, long... a) {
        synchronized (machine) {
            Reference reference = get(handle);
            // A launch keeps the settings of its own time.
            reference.context.drain();
            reference.texture = null;
            switch (setting) {
                case ARRAY -> reference.bind(TextureSpec.ARRAY, a[0], 0, 0, 0);
                case MIPMAP -> reference.bind(TextureSpec.MIPMAP, a[0], 0, 0, 0);
                case SURFACE_ARRAY -> {
                    int flags = machine.arrays.shape(a[0]).flags();
                    Result.INVALID_VALUE.unless((flags & ArrayShape.SURFACE) != 0, "the array is not one for surfaces");
                    reference.bind(TextureSpec.ARRAY, a[0], 0, 0, 0);
                }
                case ADDRESS -> reference.bind(TextureSpec.LINEAR, a[0] - offsetOf(a[0]), a[1] + offsetOf(a[0]), 0, 0);
                case ADDRESS_2D -> {
                    Result.INVALID_VALUE.unless(
                            offsetOf(a[4]) == 0 && a[5] % TextureObjects.PITCH_ALIGNMENT == 0,
                            "the rows are not aligned");
                    reference.setFormat(a[2], a[3]);
                    reference.bind(TextureSpec.PITCHED, a[4], a[0], a[1], a[5]);
                }
                case FORMAT -> reference.setFormat(a[0], a[1]);
                case ADDRESS_MODE -> reference.sampler.set(word(setting, (int) a[0]), a[1]);
                default -> reference.sampler.set(word(setting, 0), a);
            }
        }
    }

    /** One of the words that a setting of the sampler has changed. */
    public int get(long handle, ReferenceSetting setting, int index) {
        synchronized (machine) {
            return get(handle).sampler.words()[word(setting, index)];
        }
    }

    /** The format and the number of channels. */
    public long[] format(long handle) {
        synchronized (machine) {
            return new long[] {get(handle).format, get(handle).channels};
        }
    }

    /** The handle or the address of what it is bound to, which must be of one of these types. */
    public long source(long handle, int... types) {
        synchronized (machine) {
            TextureSpec binding = get(handle).binding;
            if (binding == null || Arrays.stream(types).noneMatch(type -> type == binding.type())) {
                throw Result.INVALID_VALUE.because("the reference is not bound to one");
            }
            return binding.source();
        }
    }

    private Reference get(long handle) {
        Reference reference = machine.handles.get(handle, Reference.class);
        machine.handles.get(reference.module, LoadedModule.class);
        return reference;
    }

    private static int word(ReferenceSetting setting, int index) {
        Result.INVALID_VALUE.unless(
                setting != ReferenceSetting.ADDRESS_MODE || (index >= 0 && index < 3), "no such axis");
        return index
                + switch (setting) {
                    case FILTER_MODE -> Sampler.FILTER;
                    case FLAGS -> Sampler.FLAGS;
                    case MAX_ANISOTROPY -> Sampler.ANISOTROPY;
                    case MIPMAP_FILTER_MODE -> Sampler.LEVEL_FILTER;
                    case MIPMAP_LEVEL_BIAS -> Sampler.LEVEL_BIAS;
                    case MIPMAP_LEVEL_CLAMP -> Sampler.LEVEL_CLAMP;
                    case BORDER_COLOR -> Sampler.BORDER_COLOR;
                    default -> 0;
                };
    }
}
