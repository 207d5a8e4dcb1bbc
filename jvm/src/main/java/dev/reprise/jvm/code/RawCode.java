package dev.reprise.jvm.code;

import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import org.objectweb.asm.Opcodes;

/** Walks a method's bare bytecode, which ASM cannot read without its class file, nor as quickly. */
public final class RawCode {
    static final int WIDE = 196;
    static final int GOTO_W = 200;
    static final int JSR_W = 201;

    /** Each instruction's length, by opcode, sixteen to a line; 0 where it varies. */
    private static final byte[] LENGTHS = ("1111111111111111"
                    + "2323322222111111"
                    + "1111111111111111"
                    + "1111112222211111"
                    + "1111111111111111"
                    + "1111111111111111"
                    + "1111111111111111"
                    + "1111111111111111"
                    + "1111311111111111"
                    + "1111111113333333"
                    + "3333333332001111"
                    + "1133333335532311"
                    + "3311043355")
            .getBytes(StandardCharsets.US_ASCII);

    private RawCode() {}

    /** The bytecode index of each call, in order. */
    public static List<Integer> callIndexes(byte[] code) {
        List<Integer> indexes = new ArrayList<>();
        for (int at = 0; at < code.length; at = next(code, 0, at)) {
            int opcode = Byte.toUnsignedInt(code[at]);
            if (opcode >= Opcodes.INVOKEVIRTUAL && opcode <= Opcodes.INVOKEDYNAMIC) {
                indexes.add(at);
            }
        }
        return indexes;
    }

    public static boolean hasBranchOrThrow(byte[] code) {
        for (int at = 0; at < code.length; at = next(code, 0, at)) {
            int opcode = Byte.toUnsignedInt(code[at]);
            if ((opcode >= Opcodes.IFEQ && opcode <= Opcodes.LOOKUPSWITCH)
                    || opcode == Opcodes.ATHROW
                    || opcode > WIDE) {
                return true;
            }
        }
        return false;
    }

    /** Whether all that follows the call at this index is to cast or widen its result, and to return it. */
    public static boolean returnsResultOf(byte[] code, int call) {
        for (int at = next(code, 0, call); ; at = next(code, 0, at)) {
            int opcode = Byte.toUnsignedInt(code[at]);
            int following = next(code, 0, at);
            if (opcode >= Opcodes.IRETURN && opcode <= Opcodes.RETURN) {
                return true;
            } else if (opcode >= Opcodes.ISTORE && opcode < Opcodes.IASTORE) {
                // It may be stored and loaded again, or stored and left.
                boolean isReloaded = Byte.toUnsignedInt(code[following]) == opcode - (Opcodes.ISTORE - Opcodes.ILOAD)
                        && (following == at + 1 || code[following + 1] == code[at + 1]);
                at = isReloaded ? following : at;
            } else if (opcode != Opcodes.CHECKCAST
                    && (opcode < Opcodes.I2L || opcode > Opcodes.I2D)
                    && (opcode < Opcodes.L2F || opcode > Opcodes.L2D)
                    && opcode != Opcodes.F2D) {
                return false;
            }
        }
    }

    /** Where the instruction after this one is, in code that begins at {@code start}. */
    static int next(byte[] bytes, int start, int at) {
        int length = LENGTHS[bytes[at] & 0xFF] - '0';
        return length > 0 ? at + length : nextAfterVarying(bytes, start, at);
    }

    static boolean isSwitch(int opcode) {
        return opcode == Opcodes.TABLESWITCH || opcode == Opcodes.LOOKUPSWITCH;
    }

    /** Whether this is a jump with an offset of two bytes. */
    static boolean isShortJump(int opcode) {
        return (opcode >= Opcodes.IFEQ && opcode <= Opcodes.JSR)
                || opcode == Opcodes.IFNULL
                || opcode == Opcodes.IFNONNULL;
    }

    /** The bytes between a switch at this bytecode index and its table. */
    static int padding(int index) {
        return ~index & 3;
    }

    private static int nextAfterVarying(byte[] bytes, int start, int at) {
        int table = at + 1 + padding(at - start);
        int next =
                switch (bytes[at] & 0xFF) {
                    case Opcodes.TABLESWITCH -> table + 16 + 4 * (intAt(bytes, table + 8) - intAt(bytes, table + 4));
                    case Opcodes.LOOKUPSWITCH -> table + 8 + 8 * intAt(bytes, table + 4);
                    default -> at + ((bytes[at + 1] & 0xFF) == Opcodes.IINC ? 6 : 4);
                };
        if (next <= at) {
            throw new IllegalArgumentException("a switch has a negative number of cases");
        }
        return next;
    }

    private static int intAt(byte[] bytes, int at) {
        return bytes[at] << 24 | (bytes[at + 1] & 0xFF) << 16 | (bytes[at + 2] & 0xFF) << 8 | (bytes[at + 3] & 0xFF);
    }
}
