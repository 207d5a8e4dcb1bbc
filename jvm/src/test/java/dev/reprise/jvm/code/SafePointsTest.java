package dev.reprise.jvm.code;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertSame;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.sun.jna.Native;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Supplier;
import net.bytebuddy.ByteBuddy;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.Label;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.InvokeDynamicInsnNode;
import org.objectweb.asm.tree.JumpInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;

class SafePointsTest {
    static final class Samples {
        static final StringBuilder TEXT = new StringBuilder();

        static {
            while (TEXT.length() < 9) {
                TEXT.append(' ');
            }
        }

        private Samples() {}

        static double counted(double x) {
            for (int i = 0; i < 9; i++) {
                x = Math.sqrt(x);
            }
            return x;
        }

        static long uncounted(long x) {
            while (x > 1) {
                x /= 2;
            }
            return x;
        }

        static int nested(int x) {
            for (int i = 0; i < 9; i++) {
                for (int j = 0; j < 9; j++) {
                    x ^= i * j;
                }
            }
            return x;
        }

        static void calling() {
            for (int i = 0; i < 9; i++) {
                TEXT.append(i);
            }
        }

        static int recursive(int x) {
            return x == 0 ? 0 : recursive(x - 1);
        }

        static Supplier<String> withLambda() {
            return () -> "";
        }

        static void waiting(Object monitor) throws InterruptedException {
            while (TEXT.isEmpty()) {
                monitor.wait();
            }
        }

        static Supplier<Object> first() {
            return Object::new;
        }

        static Supplier<Object> second() {
            return Object::new;
        }
    }

    @ParameterizedTest
    @CsvSource({
        "<clinit>, ''",
        "counted, ''",
        "uncounted, loop",
        "nested, loop",
        "calling, loop",
        "recursive, loop",
        "lambda$, loop",
        "waiting, wait loop",
        "first, ''",
        "second, repeat"
    })
    void eachKindOfCodeGetsItsHooks(String method, String expected) throws IOException {
        assertEquals(expected, hooksIn(methodOf(SafePoints.addTo(bytesOf(Samples.class)), method)));
    }

    @Test
    void aClassThatNeedsNoneIsLeftAlone() throws IOException {
        byte[] bytes = bytesOf(Unresumable.class);
        assertSame(bytes, SafePoints.addTo(bytes));
    }

    @ParameterizedTest
    @ValueSource(classes = {Native.class, ClassReader.class, ByteBuddy.class, ParameterizedTest.class})
    void splicingGivesWhatAsmGives(Class<?> member) throws Exception {
        int changed = 0;
        for (Map.Entry<String, byte[]> type : Corpus.jarOf(member).entrySet()) {
            byte[] spliced = SafePoints.addTo(type.getValue());
            assertArrayEquals(normal(SafePoints.addTo(type.getValue(), false)), normal(spliced), type.getKey());
            changed += spliced == type.getValue() ? 0 : 1;
        }
        assertTrue(changed > 10, "changed: " + changed);
    }

    @Test
    void aJumpThatNoLongerReachesIsWidened() {
        byte[] bytes = classWith(code -> {
            Label start = new Label();
            code.visitLabel(start);
            for (int i = 0; i < Short.MAX_VALUE; i++) {
                code.visitInsn(Opcodes.NOP);
            }
            code.visitJumpInsn(Opcodes.GOTO, start);
        });

        MethodNode method = methodOf(SafePoints.addTo(bytes), "run");

        assertEquals("loop", hooksIn(method));
        assertSame(method.instructions.getFirst(), ((JumpInsnNode) method.instructions.getLast()).label);
    }

    @Test
    void aDamagedSwitchDoesNotHangTheScan() {
        byte[] bytes = classWith(code -> {
            Label start = new Label();
            code.visitLabel(start);
            code.visitTableSwitchInsn(5, 0, start);
        });

        assertThrows(IllegalArgumentException.class, () -> SafePoints.addTo(bytes));
    }

    private static byte[] classWith(Consumer<MethodVisitor> body) {
        ClassWriter writer = new ClassWriter(0);
        writer.visit(Opcodes.V1_5, Opcodes.ACC_PUBLIC, "Made", null, Types.OBJECT, null);
        body.accept(writer.visitMethod(Opcodes.ACC_STATIC, "run", "()V", null, null));
        return writer.toByteArray();
    }

    /** With a fresh constant pool, and each instruction in its shortest form. */
    private static byte[] normal(byte[] bytes) {
        ClassWriter writer = new ClassWriter(0);
        new ClassReader(bytes).accept(writer, 0);
        return writer.toByteArray();
    }

    private static MethodNode methodOf(byte[] bytes, String prefix) {
        ClassNode type = new ClassNode();
        new ClassReader(bytes).accept(type, 0);
        return type.methods.stream()
                .filter(method -> method.name.startsWith(prefix))
                .findFirst()
                .orElseThrow();
    }

    private static String hooksIn(MethodNode method) {
        List<String> hooks = new ArrayList<>();
        for (AbstractInsnNode instruction : method.instructions) {
            if (instruction instanceof MethodInsnNode call && call.owner.startsWith("dev/reprise/hooks/")) {
                hooks.add(call.name);
            } else if (instruction instanceof InvokeDynamicInsnNode call && call.bsm.equals(LambdaSite.REPEAT)) {
                hooks.add(call.bsm.getName());
            }
        }
        return String.join(" ", hooks);
    }

    private static byte[] bytesOf(Class<?> type) throws IOException {
        try (InputStream file = type.getResourceAsStream("/" + type.getName().replace('.', '/') + ".class")) {
            return file.readAllBytes();
        }
    }
}
