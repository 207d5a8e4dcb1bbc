package dev.reprise.jvm.objects;

import static dev.reprise.jvm.vm.Internals.UNSAFE;

import dev.reprise.jvm.heap.Members;
import dev.reprise.jvm.heap.Recipe;
import dev.reprise.jvm.vm.Internals;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandleInfo;
import java.lang.invoke.MethodHandles.Lookup;
import java.lang.invoke.MethodType;
import java.lang.reflect.Constructor;
import java.lang.reflect.Member;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * The parts of {@code java.lang.invoke} that the JVM links: types, members and direct handles. Any other handle is a
 * graph of plain objects over those, for which see {@link HandleShapes}.
 */
final class InvokeBook implements Recipe.Book {
    private static final Class<?> MEMBER = named("MemberName");
    private static final Class<?> DIRECT = named("DirectMethodHandle");
    private static final Class<?> BOUND = named("BoundMethodHandle");
    private static final Class<?> SPECIES = named("BoundMethodHandle$SpeciesData");
    private static final Class<?> FUNCTION = named("LambdaForm$NamedFunction");
    private static final String SPECIES_PREFIX = BOUND.getName() + "$Species_";
    private static final int TRUSTED = -1;

    static Class<?> named(String simpleName) {
        return Internals.jdkClass("java.lang.invoke." + simpleName);
    }

    /** The JDK generates a class for each list of types that a handle can be bound to. */
    static @Nullable Recipe describeIfSpecies(Class<?> type) {
        return type.getName().startsWith(SPECIES_PREFIX)
                ? Recipe.of("species class", type.getName().substring(SPECIES_PREFIX.length()))
                : null;
    }

    @Override
    public boolean covers(Class<?> type) {
        return type == MethodType.class
                || type == Lookup.class
                || type == MEMBER
                || type == SPECIES
                || type == FUNCTION
                || DIRECT.isAssignableFrom(type)
                || BOUND.isAssignableFrom(type);
    }

    @Override
    public @Nullable Recipe describe(Object object) {
        if (object instanceof MethodType type) {
            return Recipe.of("method type", type.returnType()).followedBy(type.parameterArray());
        } else if (object instanceof Lookup lookup) {
            int modes = UNSAFE.getInt(lookup, Internals.offset(Lookup.class, "allowedModes"));
            return Recipe.of("lookup", lookup.lookupClass(), lookup.previousLookupClass(), modes);
        } else if (object instanceof Member member) {
            return Recipe.of(
                    "member",
                    member.getDeclaringClass(),
                    member.getName(),
                    call(MEMBER, "getType", member),
                    call(MEMBER, "getReferenceKind", member),
                    call(MEMBER, "isResolved", member),
                    UNSAFE.getInt(member, Internals.offset(MEMBER, "flags")));
        } else if (SPECIES.isInstance(object)) {
            return Recipe.of("species", call(SPECIES.getSuperclass(), "key", object));
        } else if (FUNCTION.isInstance(object)) {
            return describeIfGetter((Member) Internals.get(object, FUNCTION, "member"));
        }
        return BOUND.isInstance(object) ? Recipe.blank(object) : describeDirect((MethodHandle) object);
    }

    @Override
    public @Nullable Object make(Recipe recipe) throws ReflectiveOperationException {
        return switch (recipe.kind()) {
            case "method type" -> MethodType.methodType(recipe.type(0), recipe.classesFrom(1));
            case "lookup" ->
                Members.method(Lookup.class, "newLookup", Class.class, Class.class, int.class)
                        .invoke(null, recipe.parts().toArray());
            case "member" -> member(recipe);
            case "method handle" -> direct(recipe);
            case "species" -> species(recipe.text(0));
            case "species getter" ->
                Members.method(SPECIES.getSuperclass(), "getterFunction", int.class)
                        .invoke(species(recipe.text(0)), recipe.part(1, Integer.class));
            case "species class" -> call(SPECIES.getSuperclass(), "speciesCode", species(recipe.text(0)));
            default -> null;
        };
    }

    /** The JDK finds the getters of a species' fields, such as {@code argL0}, by identity when it edits a form. */
    private static @Nullable Recipe describeIfGetter(@Nullable Member member) {
        Recipe species = member == null ? null : describeIfSpecies(member.getDeclaringClass());
        return member == null || species == null || !member.getName().startsWith("arg")
                ? null
                : Recipe.of(
                        "species getter",
                        species.text(0),
                        Integer.valueOf(member.getName().substring("argL".length())));
    }

    private static @Nullable Recipe describeDirect(MethodHandle handle) {
        Member member = (Member) Objects.requireNonNull(Internals.get(handle, DIRECT, "member"));
        Class<?> type = handle.getClass();
        int dispatch = MethodHandleInfo.REF_invokeVirtual;
        Object context = member.getDeclaringClass();
        if (type == named("DirectMethodHandle$Special")) {
            dispatch = MethodHandleInfo.REF_invokeSpecial;
            context = Internals.get(handle, type, "caller");
        } else if (type == named("DirectMethodHandle$Interface")) {
            dispatch = MethodHandleInfo.REF_invokeInterface;
            context = Internals.get(handle, type, "refc");
        } else if (type == named("DirectMethodHandle$Constructor")) {
            dispatch = MethodHandleInfo.REF_newInvokeSpecial;
            if (Internals.get(handle, type, "instanceClass") != context) {
                return null;
            }
        }
        return Recipe.of("method handle", member, (byte) dispatch, context, handle.type());
    }

    private static Object direct(Recipe recipe) throws ReflectiveOperationException {
        Object member = recipe.part(0, MEMBER);
        byte dispatch = recipe.part(1, Byte.class);
        Object handle = dispatch == MethodHandleInfo.REF_newInvokeSpecial
                ? Members.method(DIRECT, "make", MEMBER).invoke(null, member)
                : Members.method(DIRECT, "make", byte.class, Class.class, MEMBER, Class.class)
                        .invoke(null, dispatch, recipe.type(2), member, recipe.type(2));
        // The handle is new, and may have been viewed at another type that needs no casts.
        UNSAFE.putReference(handle, Internals.offset(MethodHandle.class, "type"), recipe.part(3, MethodType.class));
        return handle;
    }

    private static Object member(Recipe recipe) throws ReflectiveOperationException {
        Constructor<?> describe = MEMBER.getDeclaredConstructor(byte.class, Class.class, String.class, Object.class);
        Members.setAccessible(describe, true);
        byte kind = recipe.part(3, Byte.class);
        Object wanted = describe.newInstance(kind, recipe.type(0), recipe.text(1), recipe.part(2, Object.class));
        if (!recipe.part(4, Boolean.class)) {
            UNSAFE.putInt(wanted, Internals.offset(MEMBER, "flags"), recipe.part(5, Integer.class));
            return wanted;
        }
        Object factory = call(MEMBER, "getFactory", null);
        return Members.method(
                        factory.getClass(), "resolveOrFail", byte.class, MEMBER, Class.class, int.class, Class.class)
                .invoke(factory, kind, wanted, null, TRUSTED, ReflectiveOperationException.class);
    }

    private static Object species(String key) throws ReflectiveOperationException {
        return Members.method(named("ClassSpecializer"), "findSpecies", Object.class)
                .invoke(Internals.getStatic(BOUND, "SPECIALIZER"), key);
    }

    private static Object call(Class<?> owner, String method, @Nullable Object receiver) {
        return Objects.requireNonNull(Members.call(Members.method(owner, method), receiver));
    }
}
