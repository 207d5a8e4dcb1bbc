package dev.reprise.jvm.objects;

import dev.reprise.jvm.heap.Members;
import dev.reprise.jvm.heap.Recipe;
import dev.reprise.jvm.program.Program;
import dev.reprise.jvm.vm.Internals;
import java.lang.reflect.AccessibleObject;
import java.lang.reflect.Constructor;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import java.lang.reflect.RecordComponent;
import java.security.ProtectionDomain;
import java.util.Arrays;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Members, packages, modules and proxies. */
final class ReflectionBook implements Recipe.Book {
    private static final Set<Class<?>> TYPES = Set.of(
            Class.class,
            Constructor.class,
            Field.class,
            Method.class,
            Module.class,
            Package.class,
            ProtectionDomain.class,
            RecordComponent.class);

    private final Program program;

    ReflectionBook(Program program) {
        this.program = program;
    }

    @Override
    public boolean covers(Class<?> type) {
        return TYPES.contains(type) || Proxy.isProxyClass(type);
    }

    @Override
    public @Nullable Recipe describe(Object object) {
        if (object instanceof Class<?> type) {
            return Proxy.isProxyClass(type)
                    ? Recipe.of("proxy class", type.getClassLoader()).followedBy(type.getInterfaces())
                    : InvokeBook.describeIfSpecies(type);
        } else if (object instanceof Proxy) {
            return Recipe.blank(object);
        } else if (object instanceof Field field) {
            return Recipe.of("field", field.getDeclaringClass(), Members.isAccessible(field), field.getName());
        } else if (object instanceof Method method) {
            return Recipe.of(
                            "method",
                            method.getDeclaringClass(),
                            Members.isAccessible(method),
                            method.getName(),
                            method.getReturnType())
                    .followedBy(method.getParameterTypes());
        } else if (object instanceof Constructor<?> constructor) {
            // An accessible one that is no copy was made for serialisation, and builds another class than it names.
            return Internals.get(constructor, Constructor.class, "root") == null && Members.isAccessible(constructor)
                    ? null
                    : Recipe.of("constructor", constructor.getDeclaringClass(), Members.isAccessible(constructor))
                            .followedBy(constructor.getParameterTypes());
        } else if (object instanceof RecordComponent component) {
            return Recipe.of("record component", component.getDeclaringRecord(), component.getName());
        } else if (object instanceof Module module) {
            return describeModule(module);
        }
        return describeByAClass(object);
    }

    @Override
    @SuppressWarnings("deprecation") // The proxy class itself is wanted.
    public @Nullable Object make(Recipe recipe) throws ReflectiveOperationException {
        return switch (recipe.kind()) {
            case "proxy class" ->
                Proxy.getProxyClass((ClassLoader) recipe.parts().get(0), recipe.classesFrom(1));
            case "field" -> withAccess(recipe.type(0).getDeclaredField(recipe.text(2)), recipe);
            case "method" -> withAccess(method(recipe), recipe);
            case "constructor" -> withAccess(recipe.type(0).getDeclaredConstructor(recipe.classesFrom(2)), recipe);
            case "record component" -> component(recipe.type(0), recipe.text(1));
            case "module" -> ModuleLayer.boot().findModule(recipe.text(0)).orElseThrow();
            case "unnamed module" -> recipe.part(0, ClassLoader.class).getUnnamedModule();
            case "package" -> recipe.type(0).getPackage();
            case "protection domain" -> recipe.type(0).getProtectionDomain();
            default -> null;
        };
    }

    private static @Nullable Recipe describeModule(Module module) {
        if (module.isNamed()) {
            return module.getLayer() == ModuleLayer.boot() ? Recipe.of("module", module.getName()) : null;
        }
        return module.getClassLoader() == null ? null : Recipe.of("unnamed module", module.getClassLoader());
    }

    /** A package or a protection domain exists only once one of its classes is loaded. */
    @SuppressWarnings("ReferenceEquality") // Identity is the question.
    private @Nullable Recipe describeByAClass(Object object) {
        for (Class<?> type : program.loadedClasses()) {
            if (type.isArray() || type.isHidden() || Proxy.isProxyClass(type)) {
                continue;
            }
            if (object instanceof Package wanted) {
                if (type.getPackageName().equals(wanted.getName()) && type.getPackage() == wanted) {
                    return Recipe.of("package", type);
                }
            } else if (type.getProtectionDomain() == object) {
                return Recipe.of("protection domain", type);
            }
        }
        return null;
    }

    /** A bridge method differs from its target only in what it returns. */
    private static Method method(Recipe recipe) throws NoSuchMethodException {
        for (Method method : recipe.type(0).getDeclaredMethods()) {
            if (method.getName().equals(recipe.text(2))
                    && method.getReturnType() == recipe.type(3)
                    && Arrays.equals(method.getParameterTypes(), recipe.classesFrom(4))) {
                return method;
            }
        }
        throw new NoSuchMethodException(recipe.text(2));
    }

    private static RecordComponent component(Class<?> owner, String name) throws NoSuchFieldException {
        for (RecordComponent component : owner.getRecordComponents()) {
            if (component.getName().equals(name)) {
                return component;
            }
        }
        throw new NoSuchFieldException(name);
    }

    private static AccessibleObject withAccess(AccessibleObject member, Recipe recipe) {
        Members.setAccessible(member, recipe.part(1, Boolean.class));
        return member;
    }
}
