package dev.reprise.jvm.code;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.sun.jna.Native;
import java.lang.reflect.Constructor;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Assertions;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.MethodNode;

class ClassRewriteTest {
    private static final int MOST_ENTRIES_IN_A_METHOD = 40;

    @ParameterizedTest
    @ValueSource(classes = {Native.class, Assertions.class, ParameterizedTest.class})
    void aLibraryWithAnEntryAtEveryCallPassesTheVerifier(Class<?> member) throws Exception {
        Map<String, byte[]> rewritten = new HashMap<>();
        int[] entries = {0};
        Corpus.jarOf(member).forEach((name, bytes) -> rewritten.put(name, withEntries(bytes, entries)));
        assertTrue(entries[0] > 1000, "entries: " + entries[0]);

        ClassLoader loader = new ClassLoader(getClass().getClassLoader()) {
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
        Map<String, Integer> callCounts = new HashMap<>();
        for (MethodNode method : type.methods) {
            if (!method.name.startsWith("<") && (method.access & (Opcodes.ACC_ABSTRACT | Opcodes.ACC_NATIVE)) == 0) {
                MethodCode code = MethodCode.read(bytes, method.name, method.desc);
                for (int call = 0; call < Math.min(code.callCount(), MOST_ENTRIES_IN_A_METHOD); call++) {
                    for (Entry entry : entriesAt(code, call)) {
                        rewrite.addEntry(method.name + method.desc, 0, code.fingerprint(), entry);
                        callCounts.put(method.name + method.desc, code.callCount());
                        count[0]++;
                    }
                }
            }
        }
        byte[] result = rewrite.apply(bytes);
        callCounts.forEach((method, calls) -> assertEquals(
                IntStream.range(0, calls).boxed().toList(),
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
        if (site.instruction().name.equals("<init>")) {
            return List.of();
        }
        String result = site.result().getSort() >= Type.ARRAY
                ? "Ljava/lang/Object;"
                : site.result().getDescriptor();
        return List.of(new Entry(call, ""), new Entry(call, "(Ljava/lang/Object;JF)" + result));
    }
}
