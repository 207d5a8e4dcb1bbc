package dev.reprise.jvm;

import dev.reprise.jvm.code.ClassRewrite;
import dev.reprise.jvm.code.SafePoints;
import dev.reprise.jvm.program.JdkPatch;
import dev.reprise.jvm.program.Program;
import dev.reprise.seam.RepriseException;
import java.lang.instrument.ClassFileTransformer;
import java.lang.instrument.Instrumentation;
import java.lang.instrument.UnmodifiableClassException;
import java.security.ProtectionDomain;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.ClassTooLargeException;
import org.objectweb.asm.MethodTooLargeException;

/** Sees every class as it loads: keeps the program's bytecode, hooks the JDK, and applies a restore's rewrites. */
final class Transformer implements ClassFileTransformer {
    private final Instrumentation instrumentation;
    private final Program program;
    private final ClassLoader platform = ClassLoader.getPlatformClassLoader();
    private final ClassLoader system = ClassLoader.getSystemClassLoader();
    private final List<JdkPatch> patches;
    private volatile JdkPatches hooks;
    private final Map<String, ClassRewrite> rewrites = new ConcurrentHashMap<>();
    private final Map<String, byte[]> rewrittenJdk = new ConcurrentHashMap<>();
    private final FullProfiling fullProfiling = new FullProfiling();
    private final List<String> failures = new CopyOnWriteArrayList<>();

    Transformer(Instrumentation instrumentation, Program program, List<JdkPatch> patches) {
        this.patches = new ArrayList<>(patches);
        hooks = new JdkPatches(patches);
        this.instrumentation = instrumentation;
        this.program = program;
    }

    /** The JIT's code for the {@code stale} classes is discarded along the way. */
    void install(Set<String> stale) {
        instrumentation.addTransformer(this, true);
        List<Class<?>> loaded = new ArrayList<>();
        for (Class<?> type : program.loadedClasses()) {
            if (stale.contains(type.getName()) || hooks.covers(type.getName().replace('.', '/'))) {
                loaded.add(type);
            }
        }
        retransform(loaded);
    }

    /** Applies the rewrites and the patch from now on, also to classes that are loaded already. */
    void rewrite(Map<String, ClassRewrite> byClass, Set<String> jdkClasses, JdkPatch patch) {
        patches.add(patch);
        hooks = new JdkPatches(patches);
        for (String name : jdkClasses) {
            // From the class file, because JDK 17 keeps no stack maps for its own classes.
            byte[] bytes = applyOrNote(name, program.bytecode(program.load(name)), byClass.get(name));
            if (bytes != null) {
                rewrittenJdk.put(name, bytes);
            }
        }
        rewrites.putAll(byClass);
        List<Class<?>> loaded = new ArrayList<>();
        for (Class<?> type : program.loadedClasses()) {
            if ((byClass.containsKey(type.getName())
                            || patch.covers(type.getName().replace('.', '/')))
                    && isShared(type.getClassLoader())) {
                loaded.add(type);
            }
        }
        retransform(loaded);
    }

    /** See {@link Profiles}. */
    void emptyProfiles() {
        fullProfiling.begin();
        retransform(Profiles.sharedAmong(program.loadedClasses()));
    }

    @Nullable
    ClassRewrite rewriteOf(String className) {
        return rewrites.get(className);
    }

    /** The JVM would swallow these. */
    List<String> failures() {
        return failures;
    }

    @Override
    public byte @Nullable [] transform(
            @Nullable ClassLoader loader,
            @Nullable String internalName,
            @Nullable Class<?> redefined,
            @Nullable ProtectionDomain domain,
            byte[] bytes) {
        if (internalName == null) {
            return null;
        }
        String name = internalName.replace('/', '.');
        boolean isOwn = program.isDefiningOwn(loader, name);
        if (!isOwn && !isShared(loader)) {
            return null;
        }
        byte[] jdkBytes = rewrittenJdk.get(name);
        if (hooks.covers(internalName)) {
            try {
                return hooks.apply(internalName, jdkBytes != null ? jdkBytes : bytes);
            } catch (RuntimeException | LinkageError e) {
                return note(name, e);
            }
        }
        if (jdkBytes != null || !isOwn) {
            return jdkBytes;
        }
        if (redefined == null) {
            program.noteLoading(name, bytes);
        }
        byte[] withPoints = program.getsSafePoints(name, domain) ? addSafePoints(name, bytes) : bytes;
        byte[] rewritten = applyOrNote(name, withPoints, rewrites.get(name));
        return rewritten != null || withPoints == bytes ? rewritten : withPoints;
    }

    private byte[] addSafePoints(String name, byte[] bytes) {
        try {
            byte[] withPoints = SafePoints.addTo(bytes);
            program.noteSafePoints(name);
            return withPoints;
        } catch (MethodTooLargeException | ClassTooLargeException e) {
            // It does without. A checkpoint that would have needed one names the place.
            return bytes;
        }
    }

    private boolean isShared(@Nullable ClassLoader loader) {
        return loader == null || loader == platform || loader == system || loader == program.loader();
    }

    private byte @Nullable [] applyOrNote(String name, byte[] bytes, @Nullable ClassRewrite rewrite) {
        try {
            return rewrite == null ? null : rewrite.apply(bytes, program.loader());
        } catch (RuntimeException | LinkageError e) {
            return note(name, e);
        }
    }

    private byte @Nullable [] note(String name, Throwable failure) {
        failures.add("Reprise could not rewrite the class " + name + " (" + failure + "). Use the JDK and the program "
                + "that the job started with; if you do, report this.");
        return null;
    }

    private void retransform(List<Class<?>> classes) {
        try {
            if (!classes.isEmpty()) {
                instrumentation.retransformClasses(classes.toArray(new Class<?>[0]));
            }
        } catch (UnmodifiableClassException | LinkageError | UnsupportedOperationException e) {
            throw new RepriseException(
                    "This JVM does not let Reprise rewrite " + classes + " (" + e
                            + "). Use a HotSpot JDK 17, 21 or 25.",
                    e);
        }
    }
}
