package dev.reprise.demo;

import static dev.reprise.demo.Device.u64;
import static jcuda.driver.JCudaDriver.cuMemsetD32;

import jcuda.Pointer;
import jcuda.Sizeof;
import jcuda.driver.CUdeviceptr;
import jcuda.driver.CUfunction;

/**
 * Solves Poisson's equation on a 3D grid by Jacobi iteration. The source term and the first guess are random, so the
 * data does not compress however long it runs.
 */
public final class Jacobi implements Simulation {
    private static final int BYTES_PER_CELL = 3 * Sizeof.FLOAT;

    private final Device device;
    private final CUfunction sweep;
    private final long side;
    private final long height;
    private final CUdeviceptr source;
    private CUdeviceptr grid;
    private CUdeviceptr next;

    /** Takes SIZE and STEPS. */
    public static void main(String[] args) {
        Simulation.run("Jacobi", "jacobi.ptx", Jacobi::new, args);
    }

    Jacobi(Device device, long bytes) {
        this.device = device;
        sweep = device.kernel("sweep");
        long room = bytes / BYTES_PER_CELL;
        side = (long) StrictMath.cbrt((double) room);
        height = room / (side * side);
        long cells = side * side * height;
        grid = device.allocate(cells);
        next = device.allocate(cells);
        source = device.allocate(cells);
        cuMemsetD32(next, 0, cells);
        device.launch(device.kernel("randomise"), cells, Pointer.to(grid), Pointer.to(source), u64(cells));
    }

    @Override
    public String describe() {
        return side + " x " + side + " x " + height + " cells";
    }

    @Override
    public String figure() {
        return "change";
    }

    /** Returns the largest change of any cell. */
    @Override
    public double step() {
        long bits = device.reduce(
                sweep, side * side, Pointer.to(grid), Pointer.to(source), Pointer.to(next), u64(side), u64(height));
        CUdeviceptr previous = grid;
        grid = next;
        next = previous;
        return Float.intBitsToFloat((int) bits);
    }
}
