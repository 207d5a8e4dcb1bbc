package dev.reprise.emulator;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import jcuda.driver.CUmodule;

/**
 * Runs a few PTX instructions on every pair of awkward values and on random ones. Registers h, r and d have 16, 32 and
 * 64 bits, and p is a predicate; number 0 (and p3) is the result, and 1 to 3 are the sources.
 */
final class Snippets {
    static final int THREADS = 2048;

    private static final String KERNEL = """
            .entry snippet@(.param .u64 inputs, .param .u64 outputs) {
                .reg .b16 h<4>; .reg .b32 r<4>, id, t; .reg .b64 d<4>, in, out; .reg .pred p<4>;
                mov.u32 id, %ctaid.y; mov.u32 t, %ctaid.x; mad.lo.u32 id, id, 2, t;
                mov.u32 t, %tid.z; mad.lo.u32 id, id, 2, t;
                mov.u32 t, %tid.y; mad.lo.u32 id, id, 4, t;
                mov.u32 t, %tid.x; mad.lo.u32 id, id, 64, t;
                ld.param.u64 in, [inputs]; mad.wide.u32 in, id, 72, in;
                ld.param.u64 out, [outputs]; mad.wide.u32 out, id, 16, out;
                ld.b16 h1, [in]; ld.b16 h2, [in+8]; ld.b16 h3, [in+16];
                ld.b32 r1, [in+24]; ld.b32 r2, [in+32]; ld.b32 r3, [in+40];
                ld.b64 d1, [in+48]; ld.b64 d2, [in+56]; ld.b64 d3, [in+64];
                setp.lt.s16 p1, h3, 0; setp.lt.s64 p2, d3, 0;
                mov.b16 h0, 0; mov.b32 r0, 0; mov.b64 d0, 0; mov.pred p0, 0; mov.pred p3, 0;
                SNIPPET;
                selp.b16 h1, 1, 0, p0; selp.b16 h2, 1, 0, p3;
                st.b64 [out], d0; st.b32 [out+8], r0; st.b16 [out+12], h0; st.b8 [out+14], h1; st.b8 [out+15], h2;
            }
            """;

    private Snippets() {}

    static String module(List<String> snippets) {
        StringBuilder ptx = new StringBuilder(".version 8.5\n.target sm_90\n.address_size 64\n");
        for (int i = 0; i < snippets.size(); i++) {
            ptx.append(KERNEL.replace("@", Integer.toString(i)).replace("SNIPPET", snippets.get(i)));
        }
        return ptx.toString();
    }

    static Map<String, long[]> run(Gpu gpu, List<String> snippets) {
        CUmodule module = gpu.load(module(snippets));
        long[] input = input();
        Map<String, long[]> outputs = new LinkedHashMap<>();
        for (int i = 0; i < snippets.size(); i++) {
            long[] output = gpu.run(gpu.function(module, "snippet" + i), 64, input, 2 * THREADS);
            if (snippets.get(i).matches("(?!copysign|cvt\\.\\w+\\.[su]64).*f64.*")) {
                // PTX does not say which NaN an f64 instruction gives.
                for (int at = 0; at < output.length; at += 2) {
                    output[at] = Double.doubleToLongBits(Double.longBitsToDouble(output[at]));
                }
            }
            outputs.put(snippets.get(i), output);
        }
        return outputs;
    }

    static long[] input() {
        Random random = new Random(1);
        long[] input = new long[9 * THREADS];
        fill(input, 0, 16, 10, random);
        fill(input, 3, 32, 23, random);
        fill(input, 6, 64, 52, random);
        return input;
    }

    private static void fill(long[] input, int column, int bits, int fraction, Random random) {
        long sign = 1L << (bits - 1);
        long unit = 1L << fraction;
        long infinity = sign - unit;
        long one = (sign >>> 1) - unit;
        long[] edges = {
            0,
            1,
            2,
            7,
            16,
            31,
            32,
            33,
            63,
            64,
            255,
            -1,
            -2,
            sign,
            sign + 1,
            sign - 1,
            unit - 1,
            unit,
            unit + 1,
            sign + unit,
            infinity,
            sign + infinity,
            infinity - 1,
            sign + infinity - 1,
            infinity + 1,
            one,
            sign + one,
            one - 1,
            one - 2,
            one + 1,
            one - unit,
            one + unit / 2,
            sign + one + unit + unit / 4,
            one + 31 * unit,
            one + 63 * unit,
            one - (fraction + 1) * unit
        };
        for (int thread = 0; thread < THREADS; thread++) {
            int at = 9 * thread + column;
            for (int i = 0; i < 3; i++) {
                // Half of the random numbers are near one, so that their sums round and cancel.
                long any = random.nextLong();
                input[at + i] = thread % 2 == 0 ? any : (any & sign) + one + any % (8 * unit);
            }
            if (thread < edges.length * edges.length) {
                input[at] = edges[thread % edges.length];
                input[at + 1] = edges[thread / edges.length];
                input[at + 2] = edges[random.nextInt(edges.length)];
            }
        }
    }
}
