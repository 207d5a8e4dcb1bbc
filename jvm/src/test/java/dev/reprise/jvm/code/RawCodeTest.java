package dev.reprise.jvm.code;

import static org.junit.jupiter.api.Assertions.assertEquals;

import com.sun.jna.Native;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassVisitor;
import org.objectweb.asm.Handle;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;

class RawCodeTest {
    @ParameterizedTest
    @ValueSource(classes = {Native.class, ClassReader.class, ParameterizedTest.class})
    void findsTheCallsThatAsmFinds(Class<?> member) throws Exception {
        Corpus.jarOf(member).forEach((name, bytes) -> {
            Reader reader = new Reader(bytes);
            assertEquals(reader.callsByAsm(), reader.callsInRawCode(), name);
        });
    }

    private static final class Reader extends ClassReader {
        private int bytecodeIndex;

        Reader(byte[] bytes) {
            super(bytes);
        }

        @Override
        protected void readBytecodeInstructionOffset(int offset) {
            bytecodeIndex = offset;
        }

        List<Integer> callsByAsm() {
            List<Integer> calls = new ArrayList<>();
            MethodVisitor collector = new MethodVisitor(Opcodes.ASM9) {
                @Override
                public void visitMethodInsn(int opcode, String owner, String name, String type, boolean isInterface) {
                    calls.add(bytecodeIndex);
                }

                @Override
                public void visitInvokeDynamicInsn(String name, String type, Handle bootstrap, Object... arguments) {
                    calls.add(bytecodeIndex);
                }
            };
            accept(
                    new ClassVisitor(Opcodes.ASM9) {
                        @Override
                        public MethodVisitor visitMethod(
                                int flags, String name, String type, String generic, String[] thrown) {
                            return collector;
                        }
                    },
                    0);
            return calls;
        }

        /** Walks the class file's fields and methods, to each Code attribute. */
        List<Integer> callsInRawCode() {
            List<Integer> calls = new ArrayList<>();
            char[] buffer = new char[getMaxStringLength()];
            int at = header + 8 + 2 * readUnsignedShort(header + 6);
            for (int table = 0; table < 2; table++) {
                int members = readUnsignedShort(at);
                for (at += 2; members > 0; members--) {
                    int attributes = readUnsignedShort(at + 6);
                    for (at += 8; attributes > 0; attributes--) {
                        if (readUTF8(at, buffer).equals("Code")) {
                            calls.addAll(RawCode.callIndexes(readBytes(at + 14, readInt(at + 10))));
                        }
                        at += 6 + readInt(at + 2);
                    }
                }
            }
            return calls;
        }
    }
}
