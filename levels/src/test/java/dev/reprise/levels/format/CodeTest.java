package dev.reprise.levels.format;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.hadoop.io.erasurecode.rawcoder.util.RSUtil;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CodeTest {
    @ParameterizedTest
    @CsvSource({"1,1", "2,1", "3,2", "4,2", "7,5", "16,8", "64,8"})
    void anyDataShardsGiveThePieceBack(int data, int parity) {
        Code code = new Code(data, parity);
        Random random = new Random(data);
        for (int length : new int[] {1, data, 2047, 2048 * data + 1, 50_001}) {
            byte[] piece = new byte[length + 9];
            random.nextBytes(piece);
            byte[][] shards = code.encode(piece, length, 3);
            List<Integer> indexes =
                    new ArrayList<>(IntStream.range(0, code.shards()).boxed().toList());
            for (int round = 0; round < 10; round++) {
                Collections.shuffle(indexes, random);
                Map<Integer, byte[]> left =
                        indexes.stream().limit(data).collect(Collectors.toMap(i -> i, i -> shards[i]));
                assertArrayEquals(
                        Arrays.copyOf(piece, length), code.decode(left, length), length + " from " + left.keySet());
            }
        }
    }

    @Test
    void parityIsWhatHadoopsCoderComputes() {
        byte[] piece = new byte[5 * 3000];
        new Random(1).nextBytes(piece);
        byte[] matrix = new byte[8 * 5];
        byte[] tables = new byte[3 * 5 * 32];
        RSUtil.genCauchyMatrix(matrix, 8, 5);
        RSUtil.initTables(5, 3, matrix, 5 * 5, tables);
        byte[][] shards = new Code(5, 3).encode(piece, piece.length, 0);
        byte[][] parity = new byte[3][3000];

        RSUtil.encodeData(tables, 3000, Arrays.copyOf(shards, 5), new int[5], parity, new int[3]);

        assertArrayEquals(parity, Arrays.copyOfRange(shards, 5, 8));
    }
}
