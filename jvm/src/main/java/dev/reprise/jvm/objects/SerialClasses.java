package dev.reprise.jvm.objects;

import static dev.reprise.jvm.vm.Internals.UNSAFE;

import dev.reprise.jvm.heap.HeapReader;
import dev.reprise.jvm.heap.InstanceShape;
import dev.reprise.jvm.heap.Recipe;
import dev.reprise.jvm.program.Program;
import dev.reprise.jvm.vm.Internals;
import java.io.ObjectStreamClass;
import java.lang.reflect.Field;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The class descriptors that object streams hold. The JDK's own for a class is looked up again, because an output
 * stream knows it by identity. One that was read from a stream is copied.
 */
final class SerialClasses extends InstanceShape implements Recipe.Book {
    /** Generated code, which is the same for every descriptor of a class. */
    private static final Set<String> BORROWED =
            Set.of("cons", "domains", "canonicalCtr", "deserializationCtrs", "deserializationCtr");

    SerialClasses() {
        super(ObjectStreamClass.class, field -> !BORROWED.contains(field.getName()));
    }

    @Override
    public boolean covers(Class<?> type) {
        return type == ObjectStreamClass.class;
    }

    @Override
    public @Nullable Recipe describe(Object object) {
        Class<?> type = ((ObjectStreamClass) object).forClass();
        return get(object, "localDesc") == object && !dependsOnStatics(type)
                ? Recipe.of("serial class", type, get(object, "suid"))
                : null;
    }

    @Override
    public @Nullable Object make(Recipe recipe) {
        if (!recipe.kind().equals("serial class")) {
            return null;
        }
        ObjectStreamClass descriptor = ObjectStreamClass.lookupAny(recipe.type(0));
        put(descriptor, "suid", recipe.parts().get(1));
        return descriptor;
    }

    @Override
    public void readBody(Object object, HeapReader reader) {
        super.readBody(object, reader);
        reader.afterFilling(() -> {
            Class<?> type = ((ObjectStreamClass) object).forClass();
            for (Field field : ObjectStreamClass.class.getDeclaredFields()) {
                // The last one is made on demand, for this descriptor's order of fields.
                String name = field.getName();
                if (type != null && BORROWED.contains(name) && !name.equals("deserializationCtr")) {
                    put(object, name, get(ObjectStreamClass.lookupAny(type), name));
                }
            }
        });
    }

    /** Such a class cannot be looked up before its static fields are back. */
    private static boolean dependsOnStatics(Class<?> type) {
        for (Class<?> owner = type; owner != null && !Program.isJdk(owner); owner = owner.getSuperclass()) {
            for (Field field : owner.getDeclaredFields()) {
                if (field.getName().equals("serialPersistentFields")) {
                    return true;
                }
            }
        }
        return false;
    }

    private static @Nullable Object get(Object descriptor, String field) {
        return Internals.get(descriptor, ObjectStreamClass.class, field);
    }

    private static void put(Object descriptor, String field, @Nullable Object value) {
        UNSAFE.putReference(descriptor, Internals.offset(ObjectStreamClass.class, field), value);
    }
}
