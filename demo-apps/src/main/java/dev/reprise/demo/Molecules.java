package dev.reprise.demo;

import static dev.reprise.demo.Device.u64;
import static jcuda.driver.JCudaDriver.cuMemsetD32;

import jcuda.Pointer;
import jcuda.Sizeof;
import jcuda.driver.CUdeviceptr;
import jcuda.driver.CUfunction;

/**
 * Molecular dynamics of a fluid of repelling atoms (the Weeks-Chandler-Andersen potential) in a periodic box, by the
 * leapfrog method. Cell lists keep the work of a step proportional to the number of atoms.
 */
public final class Molecules implements Simulation {
    /** Position, velocity, and the next atom in the same cell. */
    private static final int BYTES_PER_ATOM = 7 * Sizeof.INT;

    private static final int BYTES_PER_CELL = Sizeof.INT;
    /** Ends a cell's list of atoms, so every atom's number is below it. */
    private static final int END = 0xffffffff;

    private final Device device;
    private final CUfunction drift;
    private final CUfunction sortCells;
    private final CUfunction kick;
    private final long side;
    private final long cells;
    private final long atoms;
    private final CUdeviceptr position;
    private final CUdeviceptr velocity;
    private final CUdeviceptr first;
    private final CUdeviceptr next;

    /** Takes SIZE and STEPS. */
    public static void main(String[] args) {
        Simulation.run("Molecules", "molecules.ptx", Molecules::new, args);
    }

    Molecules(Device device, long bytes) {
        this.device = device;
        side = (long) Math.ceil(StrictMath.cbrt((double) bytes / (BYTES_PER_ATOM + BYTES_PER_CELL)));
        cells = side * side * side;
        atoms = (bytes - cells * BYTES_PER_CELL) / BYTES_PER_ATOM;
        if (atoms > Integer.toUnsignedLong(END)) {
            throw new IllegalArgumentException("SIZE must be at most 128G, since atoms are numbered in 32 bits");
        }
        drift = device.kernel("drift");
        sortCells = device.kernel("sortCells");
        kick = device.kernel("kick");
        position = device.allocate(3 * atoms);
        velocity = device.allocate(3 * atoms);
        first = device.allocate(cells);
        next = device.allocate(atoms);
        cuMemsetD32(first, END, cells);
        cuMemsetD32(next, END, atoms);
        device.launch(device.kernel("place"), atoms, Pointer.to(position), Pointer.to(velocity), u64(atoms), u64(side));
    }

    @Override
    public String describe() {
        return atoms + " atoms";
    }

    @Override
    public String figure() {
        return "temperature";
    }

    /** Returns the temperature: the mean squared velocity along an axis. */
    @Override
    public double step() {
        Pointer[] state = {
            Pointer.to(position), Pointer.to(velocity), Pointer.to(first), Pointer.to(next), u64(atoms), u64(side)
        };
        cuMemsetD32(first, END, cells);
        device.launch(drift, atoms, state);
        device.launch(sortCells, cells, Pointer.to(first), Pointer.to(next), u64(cells));
        return device.reduce(kick, atoms, state) * 0x1p-20 / (3.0 * atoms);
    }
}
