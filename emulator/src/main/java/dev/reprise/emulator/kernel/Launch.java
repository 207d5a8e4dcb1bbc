package dev.reprise.emulator.kernel;

/** One run of a kernel. Blocks run one after another, in order. */
public final class Launch {
    public final Kernel kernel;
    public final Dim3 grid;
    public final Dim3 block;
    public final int dynamicSharedBytes;
    public final Memory parameters;
    public final Memory global;
    public final Textures textures;

    public Launch(
            Kernel kernel,
            Dim3 grid,
            Dim3 block,
            int dynamicSharedBytes,
            byte[] parameters,
            Memory global,
            Textures textures) {
        this.kernel = kernel;
        this.grid = grid;
        this.block = block;
        this.dynamicSharedBytes = dynamicSharedBytes;
        this.parameters = new Scratch("parameter", parameters);
        this.global = global;
        this.textures = textures;
    }

    public void run() {
        Block resident = new Block(this);
        for (long index = 0; index < grid.count(); index++) {
            resident.run(index);
        }
    }
}
