package dev.reprise.gpu.journal;

import dev.reprise.gpu.CudaState;
import dev.reprise.gpu.Part;

/** State that is rebuilt by making JCuda's own calls again. */
public final class Journal implements Part {
    public Journal(CudaState state) {}

    @Override
    public String name() {
        return "journal";
    }
}
