package dev.reprise.jvm.heap;

import dev.reprise.jvm.code.LambdaSite;
import dev.reprise.jvm.heap.Kinds.Kind;
import dev.reprise.jvm.program.Origin;
import dev.reprise.jvm.program.Program;
import dev.reprise.jvm.stream.MemoryRegion;
import dev.reprise.jvm.stream.Output;
import dev.reprise.seam.Region;
import dev.reprise.seam.RegionSink;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.BooleanSupplier;
import java.util.function.Function;
import java.util.function.LongPredicate;
import org.jspecify.annotations.Nullable;

/** Writes the roots that it is given, and then everything that they reach, breadth first. */
public final class HeapWriter implements AutoCloseable {
    private static final int MOST_OBSTACLES = 10;

    private final Program program;
    private final Kinds kinds;
    private final LambdaClasses lambdas;
    private final RegionSink sink;
    private final Output out;
    private final ObjectIds ids = new ObjectIds();
    private final BitSet bodiless = new BitSet();
    private final List<Region> large = new ArrayList<>();
    private final List<LinkedLambda> linkedLambdas = new ArrayList<>();
    private final List<Function<Object, @Nullable String>> rootNames = new ArrayList<>();
    private final Map<Integer, String> refused = new LinkedHashMap<>();
    private final Map<String, LongPredicate> unseen = new LinkedHashMap<>();
    private final List<Class<?>> staticsOwners = new ArrayList<>();
    private List<BooleanSupplier> roundSteps = new ArrayList<>();
    private boolean isRehearsal;
    private int classesWritten;
    private int bodiesWritten;

    public HeapWriter(Program program, Environment environment, Handlers handlers, RegionSink sink) {
        this.program = program;
        this.sink = sink;
        lambdas = new LambdaClasses(program);
        out = new Output(sink, HeapFormat.STREAM);
        kinds = new Kinds(program, environment, handlers, lambdas);
        handlers.writeFirst(out);
    }

    public Output out() {
        return out;
    }

    /** For regions of a handler's own. */
    public RegionSink sink() {
        return sink;
    }

    /** Makes it ignore roots from now on, as the program is running. */
    public void rehearse() {
        isRehearsal = true;
    }

    public boolean isRehearsal() {
        return isRehearsal;
    }

    /** The name is what a refusal calls it. */
    public void writeRoot(@Nullable Object root, String name) {
        rootNames.add(object -> object == root ? name : null);
        write(isRehearsal ? null : root);
    }

    public void writeStatics(Class<?> type) {
        Fields statics = Statics.of(type, program);
        rootNames.add(object -> statics.edge(type, object));
        staticsOwners.add(type);
        statics.write(type, this);
    }

    /** Refuses native memory, and says where the program keeps an address in it. */
    public void refuseNative(String obstacle, LongPredicate isAddress) {
        unseen.put(obstacle, isAddress);
    }

    /** Returns why objects were refused, in which case what was written is useless. */
    public List<String> finish() {
        int roots = ids.size();
        writeAddenda();
        List<String> obstacles = new ArrayList<>();
        Paths paths = new Paths(ids, this::shapeOf, this::rootName);
        refused.forEach((id, what) -> obstacles.add(
                paths.to(id, roots) + " is " + what + ". Reprise cannot save that: " + Remedies.of(ids.get(id))));
        unseen.forEach((obstacle, isAddress) -> obstacles.add(obstacle + whereHeld(isAddress, paths, roots)));
        if (obstacles.isEmpty()) {
            out.finish();
            sink.write(large);
        }
        return obstacles;
    }

    public List<LinkedLambda> linkedLambdas() {
        return linkedLambdas;
    }

    @Override
    public void close() {
        ids.close();
    }

    public void write(@Nullable Object object) {
        if (object == null) {
            out.writeCount(HeapFormat.NULL);
            return;
        }
        int hash = ObjectIds.hash(object);
        int id = ids.findOrAdd(object, hash);
        if (id == ObjectIds.NEW) {
            writeNew(object, ids.size() - 1);
            out.writeInt(hash);
        } else {
            out.writeCount(HeapFormat.FIRST_ID + id);
        }
    }

    public void writeMemory(@Nullable Object base, long offset, long bytes) {
        if (bytes < HeapFormat.LARGE_BYTES) {
            out.writeRaw(base, offset, bytes);
        } else {
            large.add(new MemoryRegion(HeapFormat.largeName(large.size()), base, offset, bytes));
        }
    }

    /** Whether the walk has met the object so far, or the JVM itself keeps it alive. */
    public boolean isAlive(Object object) {
        return ids.find(object) != ObjectIds.NEW || kinds.isPermanent(object);
    }

    /** Gives {@code owner} an addendum if the walk ever meets {@code key}. */
    public void whenReached(Object key, Object owner, Runnable writeAddendum) {
        eachRound(() -> {
            if (ids.find(key) == ObjectIds.NEW) {
                return true;
            }
            beginAddendum(owner);
            writeAddendum.run();
            return false;
        });
    }

    /** Runs a step each time that all bodies are written, for as long as it returns true. It may write addenda. */
    public void eachRound(BooleanSupplier step) {
        roundSteps.add(step);
    }

    /** What is written next goes to {@link Shape#readAddendum}. Only for a step of {@link #eachRound}. */
    public void beginAddendum(Object owner) {
        writeBodies();
        out.writeCount(HeapFormat.FIRST_ID + ids.find(owner));
    }

    /** Goes on until a round finds no new object. */
    private void writeAddenda() {
        int known;
        do {
            writeBodies();
            known = ids.size();
            List<BooleanSupplier> steps = roundSteps;
            roundSteps = new ArrayList<>();
            for (BooleanSupplier step : steps) {
                if (step.getAsBoolean()) {
                    roundSteps.add(step);
                }
            }
        } while (ids.size() > known);
        out.writeCount(HeapFormat.NULL);
    }

    private void writeBodies() {
        while (bodiesWritten < ids.size()) {
            int id = bodiesWritten++;
            Shape shape = shapeOf(id);
            if (shape != null) {
                shape.writeBody(ids.get(id), this);
            }
        }
    }

    private void writeNew(Object object, int id) {
        Kind kind = kinds.of(object);
        String name = kind.name(object);
        if (name != null) {
            bodiless.set(id);
            out.writeCount(HeapFormat.NAMED);
            out.writeText(name);
            return;
        }
        Recipe recipe = kind.recipe(object);
        String obstacle = kind.obstacle(object, recipe);
        if (obstacle != null) {
            bodiless.set(id);
            if (refused.size() < MOST_OBSTACLES && !refused.containsValue(obstacle)) {
                refused.put(id, obstacle);
            }
        } else if (recipe != null) {
            bodiless.set(id, !recipe.isBlank());
            out.writeCount(HeapFormat.MADE);
            recipe.write(this);
        } else {
            out.writeCount(HeapFormat.NEW);
            writeClass(kind);
            kind.shape.writeHead(object, this);
        }
    }

    void writeLambdaClass(Class<?> type) {
        writeClass(kinds.ofClass(type));
    }

    private void writeClass(Kind kind) {
        if (kind.index >= 0) {
            out.writeCount(kind.index);
        } else {
            kind.index = classesWritten++;
            out.writeCount(kind.index);
            describeClass(kind);
        }
    }

    private void describeClass(Kind kind) {
        Class<?> type = kind.type;
        LambdaSite site = kind.site;
        String name = site == null ? type.getName() : LambdaClasses.hostName(type);
        out.writeText(name);
        out.writeText(site == null ? "" : site.key());
        out.writeText(kind.shape.layout());
        if (site != null
                && site.capturesNothing()
                && program.origin(type) == Origin.PROGRAM
                && lambdas.isOnlyOne(name, site)) {
            linkedLambdas.add(new LinkedLambda(name, site.key()));
        }
    }

    private String whereHeld(LongPredicate isAddress, Paths paths, int roots) {
        String path = null;
        for (Class<?> owner : staticsOwners) {
            path = path != null ? path : Statics.of(owner, program).longField(owner, isAddress);
        }
        for (int id = 0; path == null && id < ids.size(); id++) {
            Object object = ids.get(id);
            if (shapeOf(id) instanceof InstanceShape shape && program.origin(object.getClass()) != Origin.BINDING) {
                String field = shape.fields.longField(object, isAddress);
                path = field == null ? null : paths.to(id, roots) + " -> " + field;
            }
        }
        return path == null ? "" : " A native address is in " + path + ".";
    }

    private @Nullable Shape shapeOf(int id) {
        return bodiless.get(id) ? null : kinds.of(ids.get(id)).shape;
    }

    private @Nullable String rootName(Object root) {
        return rootNames.stream()
                .map(names -> names.apply(root))
                .filter(Objects::nonNull)
                .findFirst()
                .orElse(null);
    }
}
