package dev.reprise.gpu.fixed;

import dev.reprise.gpu.CudaState;
import dev.reprise.gpu.Part;
import dev.reprise.gpu.jcuda.Call;

/** Managed memory and modules' variables, whose addresses the driver picks. */
public final class Variables implements Part {
    public Variables(CudaState state) {}

    @Override
    public String name() {
        return "variables";
    }

    /** Treats a call that frees an address outside the arena, if that is managed memory. */
    public boolean free(Call call, long address) {
        return false;
    }
}
