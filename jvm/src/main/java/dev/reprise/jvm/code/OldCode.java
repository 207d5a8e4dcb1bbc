package dev.reprise.jvm.code;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import net.bytebuddy.utility.OpenedClassReader;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.FrameNode;
import org.objectweb.asm.tree.JumpInsnNode;
import org.objectweb.asm.tree.LookupSwitchInsnNode;
import org.objectweb.asm.tree.MethodNode;
import org.objectweb.asm.tree.TableSwitchInsnNode;

/** Works out the stack map of a method that was compiled without one, as for Java 5. Well-known libraries still are. */
final class OldCode {
    private OldCode() {}

    /** Returns the method itself if it needs none or has one. The loader is asked for class files, never for classes. */
    static MethodNode withStackMap(String owner, MethodNode method, ClassLoader loader) {
        boolean branches = !method.tryCatchBlocks.isEmpty();
        for (AbstractInsnNode instruction : method.instructions) {
            if (instruction instanceof FrameNode) {
                return method;
            } else if (instruction.getOpcode() == Opcodes.JSR) {
                throw new Unresumable("in a method with subroutines, from a compiler for Java 1.4 or older");
            }
            branches |= instruction instanceof JumpInsnNode
                    || instruction instanceof TableSwitchInsnNode
                    || instruction instanceof LookupSwitchInsnNode;
        }
        if (!branches) {
            return method;
        }
        ClassWriter writer = new ClassWriter(ClassWriter.COMPUTE_FRAMES) {
            @Override
            protected String getCommonSuperClass(String first, String second) {
                List<String> common = ancestry(first, loader);
                common.retainAll(ancestry(second, loader));
                return common.get(0);
            }
        };
        writer.visit(Opcodes.V1_8, Opcodes.ACC_PUBLIC, owner, null, Types.OBJECT, null);
        method.accept(writer);
        ClassNode mapped = new ClassNode();
        OpenedClassReader.of(writer.toByteArray(), true).accept(mapped, ClassReader.EXPAND_FRAMES);
        return mapped.methods.get(0);
    }

    /** The class and its superclasses. One that is missing has no objects, so any answer will do for it. */
    private static List<String> ancestry(String name, ClassLoader loader) {
        List<String> ancestry = new ArrayList<>();
        for (String type = name; !type.equals(Types.OBJECT); ) {
            ancestry.add(type);
            try (InputStream file = loader.getResourceAsStream(type + ".class")) {
                type = file == null
                        ? Types.OBJECT
                        : OpenedClassReader.of(file.readAllBytes(), true).getSuperName();
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        }
        ancestry.add(Types.OBJECT);
        return ancestry;
    }
}
