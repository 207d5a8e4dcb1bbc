package dev.reprise.replay;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.reprise.replay.Entry.ContextCacheConfig;
import dev.reprise.replay.Entry.ContextStack;
import dev.reprise.replay.Entry.CreatedContext;
import dev.reprise.replay.Entry.Event;
import dev.reprise.replay.Entry.Function;
import dev.reprise.replay.Entry.FunctionAttribute;
import dev.reprise.replay.Entry.FunctionCacheConfig;
import dev.reprise.replay.Entry.Limit;
import dev.reprise.replay.Entry.LoadedModule;
import dev.reprise.replay.Entry.PrimaryContext;
import dev.reprise.replay.Entry.PrimaryFlags;
import dev.reprise.replay.Entry.Recorded;
import dev.reprise.replay.Entry.RuntimeRetain;
import dev.reprise.replay.Entry.Stream;
import java.util.List;

/**
 * The byte layout of the log. After the header and a count come the entries: each is its tag, then its record's
 * components in order, all as {@link Words}.
 */
public final class LogFormat {
    private static final long MAGIC = 0x474f4c5550475052L; // "RPGPULOG"
    private static final int VERSION = 1;

    private static final int CREATED_CONTEXT = 1;
    private static final int PRIMARY_CONTEXT = 2;
    private static final int PRIMARY_FLAGS = 3;
    private static final int CONTEXT_STACK = 4;
    private static final int LIMIT = 5;
    private static final int CONTEXT_CACHE_CONFIG = 6;
    private static final int MODULE = 7;
    private static final int FUNCTION = 8;
    private static final int FUNCTION_ATTRIBUTE = 9;
    private static final int FUNCTION_CACHE_CONFIG = 10;
    private static final int STREAM = 11;
    private static final int EVENT = 12;
    private static final int RECORDED = 13;
    private static final int RUNTIME_RETAIN = 14;

    private LogFormat() {}

    public static byte[] write(List<Entry> entries) {
        Words.Writer out = new Words.Writer(MAGIC, VERSION).put(entries.size());
        for (Entry entry : entries) {
            write(entry, out);
        }
        return out.toBytes();
    }

    /** Refuses a log that it does not fully understand. */
    public static Log read(byte[] bytes) {
        Words.Reader in = new Words.Reader("log of CUDA calls", bytes, MAGIC, VERSION);
        Log log = new Log();
        for (int left = in.count(); left > 0; left--) {
            Entry entry = read(in);
            if (!log.add(entry)) {
                throw in.refusal("an entry belongs to the unknown handle 0x" + Long.toHexString(entry.owner()));
            }
        }
        in.end();
        return log;
    }

    private static void write(Entry entry, Words.Writer out) {
        if (entry instanceof CreatedContext e) {
            out.put(CREATED_CONTEXT, e.handle(), e.device(), e.flags());
        } else if (entry instanceof PrimaryContext e) {
            out.put(PRIMARY_CONTEXT, e.handle(), e.device(), e.retains(), e.active() ? 1 : 0);
        } else if (entry instanceof PrimaryFlags e) {
            out.put(PRIMARY_FLAGS, e.device(), e.flags());
        } else if (entry instanceof RuntimeRetain e) {
            out.put(RUNTIME_RETAIN, e.slot());
        } else if (entry instanceof ContextStack e) {
            out.put(CONTEXT_STACK, e.thread()).array(e.contexts());
        } else if (entry instanceof Limit e) {
            out.put(LIMIT, e.owner(), e.slot(), e.value());
        } else if (entry instanceof ContextCacheConfig e) {
            out.put(CONTEXT_CACHE_CONFIG, e.owner(), e.config());
        } else if (entry instanceof LoadedModule e) {
            out.put(MODULE, e.handle(), e.owner())
                    .array(e.image())
                    .array(e.options())
                    .array(e.values());
        } else if (entry instanceof Function e) {
            out.put(FUNCTION, e.handle(), e.owner()).array(e.name().getBytes(UTF_8));
        } else if (entry instanceof FunctionAttribute e) {
            out.put(FUNCTION_ATTRIBUTE, e.owner(), e.slot(), e.value());
        } else if (entry instanceof FunctionCacheConfig e) {
            out.put(FUNCTION_CACHE_CONFIG, e.owner(), e.config());
        } else if (entry instanceof Stream e) {
            out.put(STREAM, e.handle(), e.owner(), e.flags(), e.priority());
        } else if (entry instanceof Event e) {
            out.put(EVENT, e.handle(), e.owner(), e.flags());
        } else {
            Recorded e = (Recorded) entry;
            out.put(RECORDED, e.owner(), Double.doubleToLongBits(e.ageMillis()));
        }
    }

    private static Entry read(Words.Reader in) {
        int tag = in.nextInt();
        return switch (tag) {
            case CREATED_CONTEXT -> new CreatedContext(in.next(), in.nextInt(), in.nextInt());
            case PRIMARY_CONTEXT -> new PrimaryContext(in.next(), in.nextInt(), in.nextInt(), in.next() != 0);
            case PRIMARY_FLAGS -> new PrimaryFlags(in.nextInt(), in.nextInt());
            case RUNTIME_RETAIN -> new RuntimeRetain(in.nextInt());
            case CONTEXT_STACK -> new ContextStack(in.next(), in.longs());
            case LIMIT -> new Limit(in.next(), in.nextInt(), in.next());
            case CONTEXT_CACHE_CONFIG -> new ContextCacheConfig(in.next(), in.nextInt());
            case MODULE -> new LoadedModule(in.next(), in.next(), in.bytes(), in.ints(), in.longs());
            case FUNCTION -> new Function(in.next(), in.next(), new String(in.bytes(), UTF_8));
            case FUNCTION_ATTRIBUTE -> new FunctionAttribute(in.next(), in.nextInt(), in.nextInt());
            case FUNCTION_CACHE_CONFIG -> new FunctionCacheConfig(in.next(), in.nextInt());
            case STREAM -> new Stream(in.next(), in.next(), in.nextInt(), in.nextInt());
            case EVENT -> new Event(in.next(), in.next(), in.nextInt());
            case RECORDED -> new Recorded(in.next(), Double.longBitsToDouble(in.next()));
            default -> throw in.refusal("it has an entry of the unknown type " + tag);
        };
    }
}
