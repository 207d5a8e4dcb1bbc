package dev.reprise.jvm.code;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Collectors;
import net.bytebuddy.utility.OpenedClassReader;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassVisitor;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.Handle;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.MethodNode;

/** What a restore changes in one class. */
public final class ClassRewrite {
    private static final Handle LINK_LAMBDA = new Handle(
            Opcodes.H_INVOKESTATIC,
            Loads.RESUME,
            "lambda",
            "(Ljava/lang/invoke/MethodHandles$Lookup;Ljava/lang/String;Ljava/lang/invoke/MethodType;I)"
                    + "Ljava/lang/invoke/CallSite;",
            false);

    /** A method that was on the stack. */
    private record Resumed(int id, long fingerprint, List<Entry> entries) {}

    private final Map<String, Resumed> methods = new HashMap<>();
    private final Map<String, Integer> lambdas = new HashMap<>();
    private final Map<String, List<RewrittenCall>> calls = new ConcurrentHashMap<>();
    private final Set<String> hollowConstructors = new HashSet<>();
    private String superConstructor = "";
    private boolean skipsInitialiser;

    public void skipInitialiser() {
        skipsInitialiser = true;
    }

    public void addHollow(Hollow hollow) {
        hollowConstructors.add("<init>" + hollow.descriptor());
        superConstructor = hollow.superDescriptor();
    }

    /** Makes the lambda expression with this key give the restored object with this index. */
    public void linkLambda(String key, int index) {
        lambdas.put(key, index);
    }

    /**
     * Returns the entry's number.
     *
     * @param method its name and descriptor
     * @param id what the method passes when it asks whether it is being resumed
     */
    public int addEntry(String method, int id, long fingerprint, Entry entry) {
        List<Entry> entries = methods.computeIfAbsent(method, key -> new Resumed(id, fingerprint, new ArrayList<>()))
                .entries();
        for (int i = 0; i < entries.size(); i++) {
            // Not by equals: linking a record's takes longer than all of this.
            if (entries.get(i).isSame(entry)) {
                return i + 1;
            }
        }
        entries.add(entry);
        return entries.size();
    }

    /** The calls of a method as it now runs, or null if it has no entries. */
    public @Nullable List<RewrittenCall> callsOf(String method) {
        return calls.get(method);
    }

    public byte[] apply(byte[] original, ClassLoader loader) {
        ClassReader reader = OpenedClassReader.of(original, true);
        ClassWriter writer = new ClassWriter(reader, ClassWriter.COMPUTE_MAXS);
        ClassVisitor rewriter = new ClassVisitor(OpenedClassReader.ASM_API, writer) {
            @Override
            public @Nullable MethodVisitor visitMethod(
                    int access, String name, String descriptor, String signature, String[] exceptions) {
                MethodVisitor out = super.visitMethod(access, name, descriptor, signature, exceptions);
                if (skipsInitialiser && name.equals("<clinit>")) {
                    // Emptied, not removed: having one is part of a class's default serialVersionUID.
                    out.visitCode();
                    out.visitInsn(Opcodes.RETURN);
                    out.visitMaxs(0, 0);
                    out.visitEnd();
                    return null;
                }
                MethodVisitor linked = lambdas.isEmpty() ? out : linkingLambdas(out);
                Resumed resumed = methods.get(name + descriptor);
                boolean isHollow = hollowConstructors.contains(name + descriptor);
                if (resumed == null && !isHollow) {
                    return linked;
                }
                return new MethodNode(api, access, name, descriptor, signature, exceptions) {
                    @Override
                    public void visitEnd() {
                        MethodNode method = OldCode.withStackMap(reader.getClassName(), this, loader);
                        List<RewrittenCall> made = new ArrayList<>(
                                resumed == null ? originalCalls(reader, method) : addEntries(reader, method, resumed));
                        if (isHollow) {
                            made.addAll(0, HollowCalls.addTo(method, reader.getSuperName(), superConstructor));
                        }
                        calls.put(name + descriptor, made);
                        method.accept(linked);
                    }
                };
            }
        };
        reader.accept(rewriter, methods.isEmpty() && hollowConstructors.isEmpty() ? 0 : ClassReader.EXPAND_FRAMES);
        return writer.toByteArray();
    }

    private static List<RewrittenCall> originalCalls(ClassReader type, MethodNode method) {
        return new MethodCode(type.getClassName(), method, Set.of())
                .callNames().stream().map(RewrittenCall::plain).toList();
    }

    private List<RewrittenCall> addEntries(ClassReader type, MethodNode method, Resumed resumed) {
        Set<Integer> named = resumed.entries().stream().map(Entry::call).collect(Collectors.toSet());
        MethodCode code = new MethodCode(type.getClassName(), method, named);
        if (code.fingerprint() != resumed.fingerprint()) {
            throw new IllegalStateException("its method " + method.name + " is not the one that was running");
        }
        return EntryWriter.write(
                code,
                resumed.id(),
                resumed.entries(),
                () -> HollowCalls.callSuper(type.getSuperName(), superConstructor));
    }

    private MethodVisitor linkingLambdas(MethodVisitor out) {
        return new MethodVisitor(OpenedClassReader.ASM_API, out) {
            @Override
            public void visitInvokeDynamicInsn(String name, String descriptor, Handle bootstrap, Object... arguments) {
                // Repeats have been told apart already.
                LambdaSite site = LambdaSite.of(name, descriptor, bootstrap, arguments, new HashMap<>());
                Integer index = site == null ? null : lambdas.get(site.key());
                if (index == null) {
                    super.visitInvokeDynamicInsn(name, descriptor, bootstrap, arguments);
                } else {
                    super.visitInvokeDynamicInsn(name, descriptor, LINK_LAMBDA, index);
                }
            }
        };
    }
}
