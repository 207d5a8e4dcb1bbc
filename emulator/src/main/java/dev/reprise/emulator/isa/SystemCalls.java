package dev.reprise.emulator.isa;

import dev.reprise.emulator.base.Lacking;
import dev.reprise.emulator.base.Result;
import dev.reprise.emulator.kernel.Action;
import dev.reprise.emulator.kernel.Code;
import dev.reprise.emulator.kernel.Span;
import dev.reprise.emulator.kernel.Warp;
import dev.reprise.emulator.ptx.Space;
import java.nio.charset.StandardCharsets;

/** The functions that a module declares and the driver provides. */
final class SystemCalls {
    private SystemCalls() {}

    static Action body(String name, Code code) {
        return switch (name) {
            case "vprintf" ->
                (warp, lanes) -> {
                    for (int rest = lanes; rest != 0; rest &= rest - 1) {
                        Caller caller = new Caller(warp, Integer.numberOfTrailingZeros(rest), code);
                        Printf printf = new Printf(caller, caller.parameter(1));
                        // This is the program's own output, which the driver also writes to stdout.
                        System.out.writeBytes(printf.format(caller.string(caller.parameter(0)))
                                .getBytes(StandardCharsets.ISO_8859_1));
                        caller.setResult(printf.arguments());
                    }
                };
            case "__assertfail" ->
                (warp, lanes) -> {
                    Caller caller = new Caller(warp, Integer.numberOfTrailingZeros(lanes), code);
                    throw Result.ASSERT.because(caller.string(caller.parameter(1)) + ":" + caller.parameter(2) + ": "
                            + caller.string(caller.parameter(0)));
                };
            default -> throw Lacking.feature("the device function " + name);
        };
    }

    /** One thread's view of a call. */
    record Caller(Warp warp, int lane, Code code) {
        long parameter(int index) {
            Span span = code.parameters.get(index);
            return load(warp.frameAddress() + span.offset(), span.bytes());
        }

        void setResult(int value) {
            warp.memory(Space.LOCAL, lane, 0)
                    .store(warp.frameAddress() + code.results.get(0).offset(), Integer.BYTES, value);
        }

        long load(long address, int bytes) {
            return warp.memory(Space.GENERIC, lane, address).load(address, bytes);
        }

        String string(long address) {
            StringBuilder text = new StringBuilder();
            for (long at = address; load(at, 1) != 0; at++) {
                text.append((char) load(at, 1));
            }
            return text.toString();
        }
    }
}
