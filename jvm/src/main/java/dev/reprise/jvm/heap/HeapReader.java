package dev.reprise.jvm.heap;

import dev.reprise.jvm.program.Program;
import dev.reprise.jvm.stream.Input;
import dev.reprise.jvm.stream.MemoryRegion;
import dev.reprise.jvm.vm.IdentityHashes;
import dev.reprise.jvm.vm.Internals;
import dev.reprise.seam.Region;
import dev.reprise.seam.RegionSource;
import dev.reprise.seam.RepriseException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Reads what a {@link HeapWriter} wrote, in the same order. The objects are empty until {@link #finish}. */
public final class HeapReader {
    private static final Shape NO_BODY = reader -> {
        throw new IllegalStateException("a named object has no head");
    };

    private final Program program;
    private final Environment environment;
    private final Handlers handlers;
    private final List<Runnable> afterFilling = new ArrayList<>();
    private final LambdaClasses lambdaClasses;
    private final RegionSource source;
    private final Input in;
    private final List<Shape> classes = new ArrayList<>();
    private final List<Object> objects = new Blocks();
    private final ShapesById shapes = new ShapesById();
    private final Map<Integer, Class<?>> lambdaTypes = new HashMap<>();
    private final List<Region> large = new ArrayList<>();
    private final Map<String, Object> lambdas = new HashMap<>();
    private final Map<Class<?>, Shape> blankShapes = new HashMap<>();
    private final Set<Object> rehashed = Collections.newSetFromMap(new IdentityHashMap<>());

    public HeapReader(Program program, Environment environment, Handlers handlers, RegionSource source) {
        this.handlers = handlers;
        this.program = program;
        this.environment = environment;
        this.source = source;
        lambdaClasses = new LambdaClasses(program);
        in = new Input(source, HeapFormat.STREAM);
        handlers.readFirst(in);
    }

    public Input in() {
        return in;
    }

    public @Nullable Object read() {
        int tag = in.readCount();
        if (tag == HeapFormat.NULL) {
            return null;
        } else if (tag >= HeapFormat.FIRST_ID) {
            return objects.get(tag - HeapFormat.FIRST_ID);
        }
        // A recipe's parts take later ids.
        int id = objects.size();
        objects.add(NO_BODY);
        shapes.set(id, NO_BODY);
        Object object;
        if (tag == HeapFormat.NEW) {
            Shape shape = readClass();
            shapes.set(id, shape);
            object = shape.readHead(this);
        } else if (tag == HeapFormat.NAMED) {
            object = environment.named(in.readText());
        } else {
            Recipe recipe = Recipe.read(this);
            object = recipe.isBlank() ? Internals.allocate(recipe.type(0)) : handlers.make(recipe);
            if (recipe.isBlank()) {
                shapes.set(id, blankShapes.computeIfAbsent(object.getClass(), this::shapeOf));
            }
        }
        objects.set(id, object);
        installHash(object, in.readInt());
        return object;
    }

    public void readStatics(Class<?> type) {
        Statics.of(type, program).read(type, this);
    }

    public void installHash(Object object, int hash) {
        if (!IdentityHashes.install(object, hash)) {
            rehashed.add(object);
        }
    }

    /** For regions of a handler's own. It stays open until {@link Handler#resuming} has returned. */
    public RegionSource source() {
        return source;
    }

    /** Steps run in the order they were given, once every object has its contents. */
    public void afterFilling(Runnable step) {
        afterFilling.add(step);
    }

    /** Fills the objects. */
    public void finish() {
        int filled = 0;
        while (true) {
            for (; filled < objects.size(); filled++) {
                shapes.get(filled).readBody(objects.get(filled), this);
            }
            int owner = in.readCount() - HeapFormat.FIRST_ID;
            if (owner < 0) {
                break;
            }
            shapes.get(owner).readAddendum(objects.get(owner), this);
        }
        shapes.free();
        source.read(large);
        afterFilling.forEach(Runnable::run);
    }

    /** The step that follows {@link #finish}. It may call the program's {@code hashCode} methods. */
    public Runnable hashTableRepair() {
        return HashTables.repair(objects, rehashed);
    }

    public Object lambda(LinkedLambda linked) {
        return Objects.requireNonNull(lambdas.get(linked.host() + " " + linked.key()));
    }

    public void readMemory(@Nullable Object base, long offset, long bytes) {
        if (bytes < HeapFormat.LARGE_BYTES) {
            in.readRaw(base, offset, bytes);
        } else {
            large.add(new MemoryRegion(HeapFormat.largeName(large.size()), base, offset, bytes));
        }
    }

    Class<?> readLambdaClass() {
        return Objects.requireNonNull(lambdaTypes.get(readClassIndex()));
    }

    private Shape readClass() {
        return classes.get(readClassIndex());
    }

    private int readClassIndex() {
        int index = in.readCount();
        if (index == classes.size()) {
            String name = in.readText();
            String lambdaKey = in.readText();
            Shape shape = lambdaKey.isEmpty() ? shapeOf(program.load(name)) : lambdaShape(name, lambdaKey);
            if (!shape.layout().equals(in.readText())) {
                throw new RepriseException(
                        "The class " + name + " is laid out differently than when the snapshot was taken. "
                                + "Restore with the JDK, the flags and the program that it was taken from.");
            }
            classes.add(shape);
        }
        return index;
    }

    private Shape shapeOf(Class<?> type) {
        Shape handled = handlers.shapeOf(type);
        return handled != null ? handled : Shapes.of(type, program);
    }

    private Shape lambdaShape(String host, String key) {
        Object prototype = lambdaClasses.prototype(host, key);
        lambdaTypes.put(classes.size(), prototype.getClass());
        InstanceShape shape = new InstanceShape(prototype.getClass());
        if (!shape.layout().isEmpty()) {
            return shape;
        }
        lambdas.put(host + " " + key, prototype);
        return reader -> prototype;
    }
}
