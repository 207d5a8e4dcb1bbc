package dev.reprise.jvm.heap;

import static dev.reprise.jvm.vm.Internals.UNSAFE;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Predicate;
import net.bytebuddy.utility.OpenedClassReader;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.FieldNode;

/** Lists a class's own fields, in order of name, since reflection promises none. */
final class DeclaredFields {
    /** Where a field lies. */
    record Place(Class<?> owner, String name, String descriptor, long offset) {}

    private DeclaredFields() {}

    static List<Place> of(Class<?> owner, boolean statics, Predicate<Field> wanted) {
        // Obfuscators give fields of different types one name.
        TreeMap<String, Place> places = new TreeMap<>();
        for (Place place : unordered(owner, statics, wanted)) {
            places.put(place.name() + " " + place.descriptor(), place);
        }
        return new ArrayList<>(places.values());
    }

    private static List<Place> unordered(Class<?> owner, boolean statics, Predicate<Field> wanted) {
        Field[] fields;
        try {
            fields = owner.getDeclaredFields();
        } catch (NoClassDefFoundError missing) {
            return fromClassFile(owner, statics, missing);
        }
        List<Place> places = new ArrayList<>();
        for (Field field : fields) {
            if (Modifier.isStatic(field.getModifiers()) == statics && wanted.test(field)) {
                long offset = statics ? UNSAFE.staticFieldOffset(field) : UNSAFE.objectFieldOffset(field);
                places.add(new Place(owner, field.getName(), field.getType().descriptorString(), offset));
            }
        }
        return places;
    }

    /** Reflection loads each field's type, which may belong to an optional library. No such class is the JDK's. */
    private static List<Place> fromClassFile(Class<?> owner, boolean statics, NoClassDefFoundError missing) {
        ClassNode node = new ClassNode(OpenedClassReader.ASM_API);
        try (InputStream file = owner.getResourceAsStream("/" + owner.getName().replace('.', '/') + ".class")) {
            if (file == null) {
                throw missing;
            }
            OpenedClassReader.of(file.readAllBytes(), true).accept(node, ClassReader.SKIP_CODE);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        List<Place> places = new ArrayList<>();
        Set<String> names = new HashSet<>();
        for (FieldNode field : node.fields) {
            if (!names.add(field.name)) {
                throw missing;
            } else if (Modifier.isStatic(field.access) == statics) {
                // By name, HotSpot finds static fields too.
                places.add(new Place(owner, field.name, field.desc, UNSAFE.objectFieldOffset(owner, field.name)));
            }
        }
        return places;
    }
}
