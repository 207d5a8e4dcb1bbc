package dev.reprise.jvm.heap;

import dev.reprise.jvm.code.LambdaSite;
import dev.reprise.jvm.program.Program;
import java.lang.reflect.Proxy;
import java.util.IdentityHashMap;
import org.jspecify.annotations.Nullable;

/** Decides, once for each class that a walk meets, how its objects are saved: by name, by recipe or by shape. */
final class Kinds {
    /** What is known of one class. */
    final class Kind {
        final Class<?> type;
        final Shape shape;
        final @Nullable LambdaSite site;
        private final boolean mayBeNamed;
        private final Recipe.@Nullable Book book;

        /** Its place among the classes in the stream, once it has one. */
        int index = -1;

        private Kind(Class<?> type, Shape shape, @Nullable LambdaSite site) {
            this.type = type;
            this.shape = shape;
            this.site = site;
            mayBeNamed = environment.mayName(type);
            book = handlers.bookFor(type);
        }

        @Nullable
        String name(Object object) {
            return mayBeNamed ? environment.nameOf(object) : null;
        }

        @Nullable
        Recipe recipe(Object object) {
            return book == null ? null : book.describe(object);
        }

        /** Why an object without a name cannot be saved, as words that follow "is". */
        @Nullable
        String obstacle(Object object, @Nullable Recipe recipe) {
            if (recipe == null) {
                return shape.obstacle(object);
            }
            for (Object part : recipe.parts()) {
                String why = part == null ? null : obstacleOf(part);
                if (why != null) {
                    return "a " + recipe.kind() + " of " + why;
                }
            }
            return null;
        }
    }

    private final Program program;
    private final Environment environment;
    private final Handlers handlers;
    private final LambdaClasses lambdas;
    private final IdentityHashMap<Class<?>, Kind> kinds = new IdentityHashMap<>();
    private @Nullable Kind last;

    Kinds(Program program, Environment environment, Handlers handlers, LambdaClasses lambdas) {
        this.program = program;
        this.environment = environment;
        this.handlers = handlers;
        this.lambdas = lambdas;
    }

    Kind of(Object object) {
        return ofClass(object.getClass());
    }

    Kind ofClass(Class<?> type) {
        Kind kind = last != null && last.type == type ? last : kinds.get(type);
        if (kind == null) {
            kind = meet(type);
            kinds.put(type, kind);
        }
        last = kind;
        return kind;
    }

    /** Whether the JVM itself may be keeping the object alive, and a restore can have it again. */
    boolean isPermanent(Object object) {
        Kind kind = of(object);
        if (kind.name(object) != null || (kind.site != null && kind.site.capturesNothing())) {
            return true;
        }
        Recipe recipe = kind.recipe(object);
        return (recipe != null ? !recipe.isBlank() : kind.shape.isPermanent(object))
                && kind.obstacle(object, recipe) == null;
    }

    private @Nullable String obstacleOf(Object object) {
        Kind kind = of(object);
        return kind.name(object) != null ? null : kind.obstacle(object, kind.recipe(object));
    }

    private Kind meet(Class<?> type) {
        try {
            if (Proxy.isProxyClass(type)) {
                return new Kind(type, new InstanceShape(type), null);
            }
            Shape handled = handlers.shapeOf(type);
            if (handled != null && Shapes.whyNotLoadable(type, program) == null) {
                return new Kind(type, handled, null);
            }
            String obstacle = Shapes.obstacle(type, program);
            LambdaSite site = obstacle == null && type.isHidden() ? lambdas.siteOf(type) : null;
            if (obstacle == null && type.isHidden() && site == null) {
                obstacle = "a lambda that no instruction of " + LambdaClasses.hostName(type) + " makes";
            }
            return new Kind(type, obstacle == null ? Shapes.of(type, program) : new Refused(obstacle), site);
        } catch (LinkageError e) {
            return new Kind(
                    type, new Refused("a " + type.getName() + ", which needs a missing class (" + e + ")"), null);
        }
    }

    private record Refused(String why) implements Shape {
        @Override
        public String obstacle(Object object) {
            return why;
        }

        @Override
        public Object readHead(HeapReader reader) {
            throw new IllegalStateException(why);
        }
    }
}
