package dev.reprise.gpu.libcuda;

import com.sun.jna.Pointer;
import dev.reprise.gpu.os.Libc;
import java.util.HashMap;
import java.util.Map;

/** Finds the slots through which a loaded library calls others. Names are those of the ELF specification. */
final class Imports {
    private static final int RTLD_LAZY_NOLOAD = 0x1 | 0x4;

    private static final int L_ADDR = 0;
    private static final int L_LD = 16;
    private static final int DYNAMIC_BYTES = 16;
    private static final int DT_PLTRELSZ = 2;
    private static final int DT_STRTAB = 5;
    private static final int DT_SYMTAB = 6;
    private static final int DT_JMPREL = 23;
    private static final int RELA_BYTES = 24;
    private static final int R_SYM = 12;
    private static final int SYMBOL_BYTES = 24;

    private Imports() {}

    /** By the name of the function. */
    static Map<String, Pointer> of(String library) {
        // In glibc, a library's handle is its link_map, and the addresses in its dynamic section are absolute.
        Pointer map = Libc.open(library, RTLD_LAZY_NOLOAD);
        long[] tags = new long[DT_JMPREL + 1];
        for (Pointer entry = map.getPointer(L_LD); entry.getLong(0) != 0; entry = entry.share(DYNAMIC_BYTES)) {
            long tag = entry.getLong(0);
            if (tag < tags.length) {
                tags[(int) tag] = entry.getLong(Long.BYTES);
            }
        }
        Map<String, Pointer> slots = new HashMap<>();
        for (long at = 0; at < tags[DT_PLTRELSZ]; at += RELA_BYTES) {
            Pointer relocation = new Pointer(tags[DT_JMPREL] + at);
            int name = new Pointer(tags[DT_SYMTAB]).getInt((long) relocation.getInt(R_SYM) * SYMBOL_BYTES);
            slots.put(
                    new Pointer(tags[DT_STRTAB]).getString(name),
                    new Pointer(map.getLong(L_ADDR) + relocation.getLong(0)));
        }
        return slots;
    }
}
