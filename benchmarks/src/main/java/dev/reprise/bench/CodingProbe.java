package dev.reprise.bench;

import dev.reprise.levels.format.Code;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** How fast one core codes pieces, and decodes them with as many data shards lost as the code allows. */
final class CodingProbe implements Probe {
    private static final List<Code> CODES = List.of(new Code(2, 1), new Code(4, 2), new Code(8, 3), new Code(16, 8));
    private static final int PIECE_BYTES = 4 << 20;
    private static final int PIECES = 64;

    private final List<Samples> encoding =
            CODES.stream().map(code -> new Samples()).toList();
    private final List<Samples> decoding =
            CODES.stream().map(code -> new Samples()).toList();
    private final byte[] piece = new byte[PIECE_BYTES];

    @Override
    public void run(Path snapshots) {
        new Random(1).nextBytes(piece);
        for (int i = 0; i < CODES.size(); i++) {
            Code code = CODES.get(i);
            encoding.get(i).add(rate(() -> code.encode(piece, PIECE_BYTES, 0)));
            byte[][] shards = code.encode(piece, PIECE_BYTES, 0);
            Map<Integer, byte[]> left = new HashMap<>();
            IntStream.range(code.parity(), code.shards()).forEach(shard -> left.put(shard, shards[shard]));
            decoding.get(i).add(rate(() -> code.decode(left, PIECE_BYTES)));
            if (!Arrays.equals(piece, code.decode(left, PIECE_BYTES))) {
                throw new BenchmarkException(code + " decodes to other bytes.");
            }
        }
    }

    /** Of the median piece. */
    private static double rate(Runnable codeOnePiece) {
        Samples rates = new Samples();
        for (int i = 0; i < PIECES; i++) {
            long start = System.nanoTime();
            codeOnePiece.run();
            rates.add(1e3 * PIECE_BYTES / (System.nanoTime() - start));
        }
        return rates.median();
    }

    @Override
    public String report() {
        return IntStream.range(0, CODES.size())
                .mapToObj(i -> CODES.get(i).data() + "+" + CODES.get(i).parity() + ": encodes "
                        + encoding.get(i).format("%.0f", " MB/s") + ", decodes "
                        + decoding.get(i).format("%.0f", " MB/s"))
                .collect(Collectors.joining("\n"));
    }
}
