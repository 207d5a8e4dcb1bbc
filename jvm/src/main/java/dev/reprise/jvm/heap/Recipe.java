package dev.reprise.jvm.heap;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * How to ask the JDK for an object again.
 *
 * @param parts each is whole as soon as it is read: a string, a box, a class, a constant, or the result of a recipe
 */
public record Recipe(String kind, List<@Nullable Object> parts) {
    private static final String BLANK = "blank object";

    /** The recipes for a family of classes. Neither method may run the program's code. */
    public interface Book {
        /** Whether some objects of this class may have a recipe. */
        boolean covers(Class<?> type);

        /** Null leaves the object to its {@link Shape}. */
        @Nullable
        Recipe describe(Object object);

        /** Null if the kind is another book's. The program's static fields may still be empty. */
        @Nullable
        Object make(Recipe recipe) throws ReflectiveOperationException;
    }

    public static Recipe of(String kind, @Nullable Object... parts) {
        return new Recipe(kind, Arrays.asList(parts));
    }

    /** For an object that is its fields, but whose class needs a recipe. */
    public static Recipe blank(Object object) {
        return of(BLANK, object.getClass());
    }

    boolean isBlank() {
        return kind.equals(BLANK);
    }

    public Recipe followedBy(Class<?>[] classes) {
        List<@Nullable Object> all = new ArrayList<>(parts);
        all.addAll(Arrays.asList(classes));
        return new Recipe(kind, all);
    }

    public <T> T part(int index, Class<T> type) {
        return type.cast(Objects.requireNonNull(parts.get(index)));
    }

    public Class<?> type(int index) {
        return part(index, Class.class);
    }

    public String text(int index) {
        return part(index, String.class);
    }

    public Class<?>[] classesFrom(int index) {
        return parts.subList(index, parts.size()).toArray(new Class<?>[0]);
    }

    void write(HeapWriter writer) {
        writer.out().writeText(kind);
        writer.out().writeCount(parts.size());
        for (Object part : parts) {
            writer.write(part);
        }
    }

    static Recipe read(HeapReader reader) {
        String kind = reader.in().readText();
        List<@Nullable Object> parts = new ArrayList<>();
        for (int left = reader.in().readCount(); left > 0; left--) {
            parts.add(reader.read());
        }
        return new Recipe(kind, parts);
    }
}
