package dev.reprise.jvm.code;

import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import org.objectweb.asm.Opcodes;

/** Finds the calls in a method's bare bytecode, which ASM cannot read without its class file. */
public final class RawCode {
    private static final int WIDE = 196;

    /** Each instruction's length, by opcode, sixteen to a line; 0 where it varies. */
    private static final String LENGTHS = "1111111111111111"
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
            + "3311043355";

    private RawCode() {}

    /** The bytecode index of each call, in order. */
    public static List<Integer> callIndexes(byte[] code) {
        ByteBuffer bytes = ByteBuffer.wrap(code);
        List<Integer> indexes = new ArrayList<>();
        for (int at = 0; at < code.length; at = next(bytes, at)) {
            int opcode = Byte.toUnsignedInt(code[at]);
            if (opcode >= Opcodes.INVOKEVIRTUAL && opcode <= Opcodes.INVOKEDYNAMIC) {
                indexes.add(at);
            }
        }
        return indexes;
    }

    public static boolean hasBranchOrThrow(byte[] code) {
        ByteBuffer bytes = ByteBuffer.wrap(code);
        for (int at = 0; at < code.length; at = next(bytes, at)) {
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
        ByteBuffer bytes = ByteBuffer.wrap(code);
        for (int at = next(bytes, call); ; at = next(bytes, at)) {
            int opcode = Byte.toUnsignedInt(code[at]);
            int following = next(bytes, at);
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

    private static int next(ByteBuffer code, int at) {
        int opcode = Byte.toUnsignedInt(code.get(at));
        int aligned = (at + 4) & ~3;
        return switch (opcode) {
            case Opcodes.TABLESWITCH -> aligned + 16 + 4 * (code.getInt(aligned + 8) - code.getInt(aligned + 4));
            case Opcodes.LOOKUPSWITCH -> aligned + 8 + 8 * code.getInt(aligned + 4);
            case WIDE -> at + (Byte.toUnsignedInt(code.get(at + 1)) == Opcodes.IINC ? 6 : 4);
            default -> at + LENGTHS.charAt(opcode) - '0';
        };
    }
}
