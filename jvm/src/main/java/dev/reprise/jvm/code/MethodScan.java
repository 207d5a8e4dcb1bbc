package dev.reprise.jvm.code;

import java.util.ArrayList;
import java.util.List;
import org.objectweb.asm.Opcodes;

/**
 * Finds what {@link SafePoints} must change in one method. A poll costs compiled code nothing, but a checkpoint that
 * needs polls discards the code that has them. So a loop has none if it is sure to be short: counted, with no call or
 * loop inside. Lambdas and recursive calls have one too, as their loop may be the JDK's or none at all.
 */
final class MethodScan {
    final RawClass.Method method;
    final boolean isInitialiser;
    final boolean pollsOnEntry;
    final List<Poll> polls = new ArrayList<>();

    /** The bootstrap method of each {@code invokedynamic} that takes no arguments. */
    final List<Integer> plainBootstraps = new ArrayList<>();

    private final RawClass type;
    private boolean mayBlock;
    private int jumpsAndCalls;
    private int lastCallOrLoop;
    private int lastIncrement;

    /** It goes before the instruction {@code at} this position, the {@code ordinal}th jump or call other than dynamic. */
    record Poll(int at, int ordinal) {}

    MethodScan(RawClass type, RawClass.Method method) {
        this.type = type;
        this.method = method;
        isInitialiser = type.is(method.name(), "<clinit>");
        pollsOnEntry = type.startsWith(method.name(), "lambda$");
        scan();
    }

    boolean hasPolls() {
        return pollsOnEntry || !polls.isEmpty();
    }

    /** If not, {@link BlockingCalls} would find nothing to replace. */
    boolean mayBlock() {
        return mayBlock && !isInitialiser;
    }

    private void scan() {
        byte[] bytes = type.bytes;
        int start = method.start();
        int end = method.end();
        for (int at = start; at < end; at = RawCode.next(bytes, start, at)) {
            int opcode = bytes[at] & 0xFF;
            if (opcode >= Opcodes.IINC) {
                visit(opcode, at);
            }
        }
    }

    private void visit(int opcode, int at) {
        if (opcode >= Opcodes.INVOKEVIRTUAL && opcode <= Opcodes.INVOKEINTERFACE) {
            visitCall(at);
            jumpsAndCalls++;
        } else if (RawCode.isShortJump(opcode) || opcode >= RawCode.GOTO_W) {
            int distance = opcode >= RawCode.GOTO_W ? type.reader.readInt(at + 1) : (short) type.u2(at + 1);
            if (distance <= 0 && opcode != Opcodes.JSR && opcode != RawCode.JSR_W) {
                visitLoop(at + distance, at);
            }
            jumpsAndCalls++;
        } else if (opcode == Opcodes.IINC || (opcode == RawCode.WIDE && type.bytes[at + 1] == (byte) Opcodes.IINC)) {
            lastIncrement = at;
        } else if (opcode == Opcodes.INVOKEDYNAMIC) {
            visitDynamicCall(at);
        }
    }

    private void visitCall(int at) {
        int callee = type.u2(at + 1);
        int owner = type.first(type.first(callee));
        int nameAndType = type.second(callee);
        int name = type.first(nameAndType);
        if (!type.is(owner, "java/lang/Math")) {
            lastCallOrLoop = at;
        }
        if (type.isSameText(name, method.name())
                && type.isSameText(owner, type.name())
                && type.isSameText(type.second(nameAndType), method.descriptor())
                && !type.is(name, "<init>")) {
            poll(at);
        }
        mayBlock |= type.is(name, BlockingCalls.WAIT) || type.is(owner, BlockingCalls.PARKS_OWNER);
    }

    private void visitDynamicCall(int at) {
        int site = type.u2(at + 1);
        if (type.startsWith(type.second(type.second(site)), "()")) {
            plainBootstraps.add(type.first(site));
        }
        lastCallOrLoop = at;
    }

    private void visitLoop(int from, int at) {
        if (lastCallOrLoop >= from || lastIncrement < from) {
            poll(at);
        }
        lastCallOrLoop = at;
    }

    private void poll(int at) {
        if (!isInitialiser) {
            polls.add(new Poll(at, jumpsAndCalls));
        }
    }
}
