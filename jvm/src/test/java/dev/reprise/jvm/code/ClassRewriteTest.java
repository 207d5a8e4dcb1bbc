package dev.reprise.jvm.code;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.sun.jna.Native;
import java.lang.reflect.Constructor;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Assertions;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.MethodNode;

class ClassRewriteTest {
    private static final ClassLoader LOADER = ClassRewriteTest.class.getClassLoader();
    private static final int MOST_ENTRIES_IN_A_METHOD = 40;

    @ParameterizedTest
    @ValueSource(classes = {Native.class, ClassNode.class, Assertions.class, ParameterizedTest.class})
    void aLibraryWithAnEntryAtEveryCallPassesTheVerifier(Class<?> member) throws Exception {
        Map<String, byte[]> rewritten = new HashMap<>();
        int[] entries = {0};
        Corpus.jarOf(member)
                .forEach((name, bytes) -> rewritten.put(name, withEntries(SafePoints.addTo(bytes), entries)));
        assertTrue(entries[0] > 1000, "entries: " + entries[0]);

        ClassLoader loader = new ClassLoader(LOADER) {
            @Override
            protected Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
                byte[] bytes = rewritten.get(name);
                Class<?> loaded = findLoadedClass(name);
                return bytes == null || loaded != null
                        ? super.loadClass(name, resolve)
                        : defineClass(name, bytes, 0, bytes.length);
            }
        };
        for (String name : rewritten.keySet()) {
            try {
                // Asking for these links the class, and so verifies it.
                Constructor<?>[] unused = loader.loadClass(name).getDeclaredConstructors();
            } catch (NoClassDefFoundError e) {
                assertTrue(e.getMessage().matches(".*(kotlin|apiguardian).*"), e.toString());
            }
        }
    }

    private static byte[] withEntries(byte[] bytes, int[] count) {
        ClassNode type = new ClassNode();
        new ClassReader(bytes).accept(type, ClassReader.SKIP_CODE);
        ClassRewrite rewrite = new ClassRewrite();
        Map<String, List<Integer>> callNames = new HashMap<>();
        for (MethodNode method : type.methods) {
            if (!method.name.startsWith("<") && (method.access & (Opcodes.ACC_ABSTRACT | Opcodes.ACC_NATIVE)) == 0) {
                MethodCode code = MethodCode.read(bytes, method.name, method.desc, LOADER);
                for (int call = 0; call < Math.min(code.callNames().size(), MOST_ENTRIES_IN_A_METHOD); call++) {
                    for (Entry entry : entriesAt(code, code.callNames().get(call))) {
                        rewrite.addEntry(method.name + method.desc, 0, code.fingerprint(), entry);
                        callNames.put(method.name + method.desc, code.callNames());
                        count[0]++;
                    }
                }
            }
        }
        byte[] result = rewrite.apply(bytes, LOADER);
        callNames.forEach((method, calls) -> assertEquals(
                calls,
                rewrite.callsOf(method).stream()
                        .filter(call -> !call.isBypass() && call.original() != RewrittenCall.ADDED)
                        .map(RewrittenCall::original)
                        .toList(),
                "every original call can be told again"));
        return result;
    }

    private static List<Entry> entriesAt(MethodCode code, int call) {
        CallSite site;
        try {
            site = code.site(call);
        } catch (Unresumable e) {
            assertTrue(e.getMessage().contains("invokedynamic"), e.getMessage());
            return List.of();
        }
        String result = site.result().getSort() >= Type.ARRAY
                ? "Ljava/lang/Object;"
                : site.result().getDescriptor();
        Entry bypass = new Entry(call, "(Ljava/lang/Object;JF)" + result, List.of());
        return site.isConstructorCall() ? List.of(bypass) : List.of(new Entry(call, "", List.of()), bypass);
    }
}
