package dev.reprise.jvm;

import dev.reprise.jvm.program.JdkPatch;
import java.util.List;
import net.bytebuddy.utility.OpenedClassReader;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassVisitor;
import org.objectweb.asm.ClassWriter;

/** Applies all patches of a class in one pass. */
final class JdkPatches {
    private final JdkPatch[] patches;

    JdkPatches(List<JdkPatch> patches) {
        this.patches = patches.toArray(new JdkPatch[0]);
    }

    boolean covers(String internalName) {
        for (JdkPatch patch : patches) {
            if (patch.covers(internalName)) {
                return true;
            }
        }
        return false;
    }

    byte[] apply(String internalName, byte[] original) {
        ClassReader reader = OpenedClassReader.of(original, true);
        ClassWriter writer = new ClassWriter(reader, ClassWriter.COMPUTE_MAXS);
        ClassVisitor chain = writer;
        for (JdkPatch patch : patches) {
            chain = patch.covers(internalName) ? patch.apply(internalName, chain) : chain;
        }
        reader.accept(chain, 0);
        return writer.toByteArray();
    }
}
