package dev.reprise.jvm.code;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import net.bytebuddy.utility.OpenedClassReader;
import org.objectweb.asm.ClassReader;

/**
 * Finds its way in a class file without decoding it. Constants are passed by their index in the pool, and all else by
 * its position in the file.
 */
final class RawClass {
    /** An attribute's name and length. */
    static final int ATTRIBUTE_HEADER = 6;

    final byte[] bytes;
    final ClassReader reader;
    private final List<Method> methods = new ArrayList<>();
    private final int attributes;

    /** One that has code, which lies from {@link #start} to {@code end} within its {@code attribute}. */
    record Method(int at, int name, int descriptor, int attribute, int end) {
        int start() {
            // After the sizes of the stack, the locals and the code.
            return attribute + ATTRIBUTE_HEADER + 8;
        }
    }

    RawClass(byte[] bytes) {
        this.bytes = bytes;
        reader = OpenedClassReader.of(bytes, true);
        int interfaces = reader.header + 6;
        int fields = interfaces + 2 + 2 * u2(interfaces);
        attributes = readMembers(readMembers(fields));
    }

    List<Method> methods() {
        return methods;
    }

    /** The constant with the class's name. */
    int name() {
        return first(u2(reader.header + 2));
    }

    int u2(int at) {
        return (bytes[at] & 0xFF) << 8 | (bytes[at + 1] & 0xFF);
    }

    /** The first of the constants that this one is made of. */
    int first(int constant) {
        return u2(reader.getItem(constant));
    }

    int second(int constant) {
        return u2(reader.getItem(constant) + 2);
    }

    /** For ASCII only. */
    boolean is(int constant, String text) {
        return u2(reader.getItem(constant)) == text.length() && startsWith(constant, text);
    }

    boolean startsWith(int constant, String text) {
        int at = reader.getItem(constant);
        int length = text.length();
        if (u2(at) < length) {
            return false;
        }
        for (int i = 0; i < length; i++) {
            if (bytes[at + 2 + i] != text.charAt(i)) {
                return false;
            }
        }
        return true;
    }

    /** A pool may have the same text twice. */
    boolean isSameText(int constant, int other) {
        int at = reader.getItem(constant);
        int otherAt = reader.getItem(other);
        int size = 2 + u2(at);
        return u2(at) == u2(otherAt) && Arrays.equals(bytes, at, at + size, bytes, otherAt, otherAt + size);
    }

    /** The name and descriptor. */
    String signature(Method method) {
        char[] buffer = new char[reader.getMaxStringLength()];
        return reader.readUTF8(method.at() + 2, buffer) + reader.readUTF8(method.at() + 4, buffer);
    }

    int afterAttribute(int at) {
        return at + ATTRIBUTE_HEADER + reader.readInt(at + 2);
    }

    /** Where each entry of the table of bootstrap methods is. */
    int[] bootstrapMethods() {
        int at = attributes + 2;
        for (int left = u2(attributes); left > 0; left--, at = afterAttribute(at)) {
            if (is(u2(at), "BootstrapMethods")) {
                int[] entries = new int[u2(at + ATTRIBUTE_HEADER)];
                for (int i = 0, entry = at + ATTRIBUTE_HEADER + 2; i < entries.length; i++) {
                    entries[i] = entry;
                    entry += 4 + 2 * u2(entry + 2);
                }
                return entries;
            }
        }
        return new int[0];
    }

    /** Returns where the table of fields or methods ends. */
    private int readMembers(int table) {
        int at = table + 2;
        for (int members = u2(table); members > 0; members--) {
            int member = at;
            at += 8;
            for (int left = u2(member + 6); left > 0; left--, at = afterAttribute(at)) {
                if (is(u2(at), "Code")) {
                    int length = at + ATTRIBUTE_HEADER + 4;
                    methods.add(new Method(
                            member, u2(member + 2), u2(member + 4), at, length + 4 + reader.readInt(length)));
                }
            }
        }
        return at;
    }
}
