package dev.reprise.suite.programs;

import static dev.reprise.suite.programs.Cuda.digest;
import static dev.reprise.suite.programs.Cuda.ok;
import static dev.reprise.suite.programs.Cuda.show;
import static dev.reprise.suite.programs.Floats.floats;
import static jcuda.jcurand.JCurand.curandCreateGenerator;
import static jcuda.jcurand.JCurand.curandDestroyGenerator;
import static jcuda.jcurand.JCurand.curandGenerate;
import static jcuda.jcurand.JCurand.curandGenerateNormalDouble;
import static jcuda.jcurand.JCurand.curandGenerateUniform;
import static jcuda.jcurand.JCurand.curandSetGeneratorOffset;
import static jcuda.jcurand.JCurand.curandSetPseudoRandomGeneratorSeed;
import static jcuda.jcurand.JCurand.curandSetStream;
import static jcuda.jcurand.curandRngType.CURAND_RNG_PSEUDO_DEFAULT;
import static jcuda.jcurand.curandRngType.CURAND_RNG_PSEUDO_MTGP32;
import static jcuda.jcurand.curandRngType.CURAND_RNG_PSEUDO_PHILOX4_32_10;
import static jcuda.jcurand.curandRngType.CURAND_RNG_QUASI_SOBOL32;
import static jcuda.runtime.JCuda.cudaStreamCreate;

import dev.reprise.suite.Needs;
import dev.reprise.suite.Steps;
import jcuda.Pointer;
import jcuda.jcurand.curandGenerator;
import jcuda.runtime.cudaStream_t;

/** cuRAND's generators carry on where they stood, whatever they have drawn. */
@Needs(gpu = true, ownJcuda = true)
public final class RandomNumbers {
    private static final int COUNT = 10_000;

    private RandomNumbers() {}

    public static void main(String[] args) throws Exception {
        int[] kinds = {
            CURAND_RNG_PSEUDO_DEFAULT,
            CURAND_RNG_PSEUDO_PHILOX4_32_10,
            CURAND_RNG_PSEUDO_MTGP32,
            CURAND_RNG_QUASI_SOBOL32
        };
        curandGenerator[] generators = new curandGenerator[kinds.length];
        Pointer values = floats(new float[2 * COUNT]);
        cudaStream_t stream = new cudaStream_t();
        ok(cudaStreamCreate(stream));
        for (int i = 0; i < kinds.length; i++) {
            generators[i] = new curandGenerator();
            ok(curandCreateGenerator(generators[i], kinds[i]));
            ok(curandSetStream(generators[i], stream));
            show("seed", curandSetPseudoRandomGeneratorSeed(generators[i], 42));
        }
        for (int round = 0; round < 3; round++) {
            for (curandGenerator generator : generators) {
                ok(curandGenerateUniform(generator, values, 77));
                ok(curandGenerateNormalDouble(generator, values, COUNT, 0, 1));
                ok(curandGenerate(generator, values, COUNT));
                show("numbers", digest(values, COUNT));
            }
            if (round < 2) {
                ok(curandSetGeneratorOffset(generators[round], 5));
                Steps.cut();
            }
        }
        for (int i = 0; i < 1 << 14; i++) {
            ok(curandGenerate(generators[0], values, 1));
        }
        Steps.refused("cuRAND generator");
        ok(curandDestroyGenerator(generators[0]));
        Steps.cut();
    }
}
