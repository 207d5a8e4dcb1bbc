package dev.reprise.jvm.code;

import static dev.reprise.jvm.code.RawClass.ATTRIBUTE_HEADER;

import java.util.List;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Opcodes;

/**
 * Puts polls straight into a class file's bytes, and moves each bytecode index that they shift. ASM would decode and
 * encode the constant pool and these methods, which with the JIT's work on ASM costs more than loading the class.
 */
final class PollSplicer {
    private static final int POLL_SIZE = 3;
    private static final int POOL_COUNT = 8;
    private static final int MOST_CONSTANTS = 0xFFFF;
    private static final int ADDED_CONSTANTS = 6;
    private static final int UTF8 = 1;
    private static final int CLASS = 7;
    private static final int METHOD = 10;
    private static final int NAME_AND_TYPE = 12;

    private final RawClass type;
    private final Splice out;
    private final MethodScan scan;
    private final int start;
    private final int end;

    /** The new bytecode index for each old one. That of an instruction with a poll is the poll's. */
    private final int[] moved;

    private PollSplicer(RawClass type, Splice out, MethodScan scan) {
        this.type = type;
        this.out = out;
        this.scan = scan;
        start = scan.method.start();
        end = scan.method.end();
        moved = new int[end - start + 1];
    }

    /** Null if it takes more than that: a full pool, a jump that may no longer reach, or an unusual attribute. */
    static byte @Nullable [] addTo(RawClass type, List<MethodScan> scans) {
        if (type.u2(POOL_COUNT) + ADDED_CONSTANTS > MOST_CONSTANTS) {
            return null;
        }
        Splice out = new Splice(type.bytes);
        int hook = addHookToPool(type, out);
        for (MethodScan scan : scans) {
            if (scan.hasPolls() && !new PollSplicer(type, out, scan).splice(hook)) {
                return null;
            }
        }
        return out.finish();
    }

    private static int addHookToPool(RawClass type, Splice out) {
        int first = type.u2(POOL_COUNT);
        out.set2(POOL_COUNT, first + ADDED_CONSTANTS);
        out.seek(type.reader.header);
        for (String text : new String[] {SafePoints.HOOK, SafePoints.POLL, "()V"}) {
            out.put1(UTF8);
            out.put2(text.length());
            for (int i = 0; i < text.length(); i++) {
                out.put1(text.charAt(i));
            }
        }
        out.put1(CLASS);
        out.put2(first);
        out.put1(NAME_AND_TYPE);
        out.put2(first + 1);
        out.put2(first + 2);
        out.put1(METHOD);
        out.put2(first + 3);
        out.put2(first + 4);
        return first + 5;
    }

    private boolean splice(int hook) {
        int length = layOut();
        if (length > Short.MAX_VALUE) {
            return false;
        }
        int size = out.placeOf(scan.method.attribute() + 2);
        out.set4(start - 4, length);
        writeCode(hook);
        int at = end + 2;
        for (int handlers = type.u2(end); handlers > 0; handlers--, at += 8) {
            move(at);
            move(at + 2);
            move(at + 4);
        }
        int left = type.u2(at);
        for (at += 2; left > 0; left--, at = type.afterAttribute(at)) {
            if (!moveAttribute(at)) {
                return false;
            }
        }
        out.patchLength(size, at);
        return true;
    }

    /** Returns the code's new length. */
    private int layOut() {
        int shift = scan.pollsOnEntry ? POLL_SIZE : 0;
        int polls = 0;
        int nextPoll = pollAt(0);
        for (int at = start, index = 0; at < end; ) {
            int next = RawCode.next(type.bytes, start, at);
            int growth = 0;
            if (at == nextPoll) {
                growth = POLL_SIZE;
                nextPoll = pollAt(++polls);
            } else if (RawCode.isSwitch(type.bytes[at] & 0xFF)) {
                growth = RawCode.padding(index + shift) - RawCode.padding(index);
            }
            for (; at < next; at++, index++) {
                moved[index] = index + shift;
            }
            shift += growth;
        }
        moved[end - start] = end - start + shift;
        return moved[end - start];
    }

    private void writeCode(int hook) {
        if (scan.pollsOnEntry) {
            putPoll(start, hook);
        }
        int polls = 0;
        int nextPoll = pollAt(0);
        for (int at = start; at < end; at = RawCode.next(type.bytes, start, at)) {
            int opcode = type.bytes[at] & 0xFF;
            int index = moved[at - start];
            if (at == nextPoll) {
                putPoll(at, hook);
                index += POLL_SIZE;
                nextPoll = pollAt(++polls);
            }
            if (RawCode.isShortJump(opcode)) {
                out.set2(at + 1, moved[at - start + (short) type.u2(at + 1)] - index);
            } else if (opcode >= RawCode.GOTO_W) {
                moveWideJump(at, at + 1, index);
            } else if (RawCode.isSwitch(opcode)) {
                moveSwitch(at, opcode, index);
            }
        }
    }

    private int pollAt(int number) {
        return number < scan.polls.size() ? scan.polls.get(number).at() : end;
    }

    private void putPoll(int at, int hook) {
        out.seek(at);
        out.put1(Opcodes.INVOKESTATIC);
        out.put2(hook);
    }

    private void moveSwitch(int at, int opcode, int index) {
        int padding = RawCode.padding(at - start);
        out.seek(at + 1);
        out.skip(padding);
        for (int left = RawCode.padding(index); left > 0; left--) {
            out.put1(0);
        }
        int table = at + 1 + padding;
        moveWideJump(at, table, index);
        int next = RawCode.next(type.bytes, start, at);
        // The first case is equally far in, after either two bounds or a count and a key.
        for (int target = table + 12; target < next; target += opcode == Opcodes.TABLESWITCH ? 4 : 8) {
            moveWideJump(at, target, index);
        }
    }

    private void moveWideJump(int instruction, int operand, int index) {
        out.set4(operand, moved[instruction - start + type.reader.readInt(operand)] - index);
    }

    private boolean moveAttribute(int attribute) {
        int name = type.u2(attribute);
        int table = attribute + ATTRIBUTE_HEADER;
        int after = type.afterAttribute(attribute);
        if (type.is(name, "LineNumberTable")) {
            for (int at = table + 2; at < after; at += 4) {
                move(at);
            }
        } else if (type.is(name, "LocalVariableTable") || type.is(name, "LocalVariableTypeTable")) {
            for (int at = table + 2; at < after; at += 10) {
                int from = type.u2(at);
                move(at);
                out.set2(at + 2, moved[from + type.u2(at + 2)] - moved[from]);
            }
        } else if (type.is(name, "StackMapTable")) {
            int size = out.placeOf(attribute + 2);
            new FrameSplicer(type, out, moved).move(table);
            out.patchLength(size, after);
        } else {
            return false;
        }
        return true;
    }

    private void move(int at) {
        out.set2(at, moved[type.u2(at)]);
    }
}
