package dev.reprise.gpu.image;

import java.nio.ByteBuffer;
import java.util.HashSet;
import java.util.Set;

/** Finds the symbols in a cubin, which is a 64-bit ELF file. Field names are those of the ELF specification. */
final class Cubin {
    static final int MAGIC = 0x464c457f;
    static final int HEADER = 64;

    private static final int EI_CLASS = 4;
    private static final int E_PHOFF = 32;
    private static final int E_SHOFF = 40;
    private static final int E_PHENTSIZE = 54;
    private static final int E_PHNUM = 56;
    private static final int E_SHENTSIZE = 58;
    private static final int E_SHNUM = 60;
    private static final int E_SHSTRNDX = 62;
    private static final int SH_TYPE = 4;
    private static final int SH_OFFSET = 24;
    private static final int SH_SIZE = 32;
    private static final int SH_LINK = 40;
    private static final int ST_OTHER = 5;
    private static final int ST_SHNDX = 6;
    private static final int ST_SIZE = 16;
    private static final int SYMBOL_BYTES = 24;
    private static final int ELFCLASS64 = 2;
    private static final int SHT_SYMTAB = 2;
    private static final int STO_CUDA_MANAGED = 4;

    /** In the call graph, which is pairs of words: heads the list of the functions whose address is taken. */
    private static final int ADDRESSES_TAKEN = -2;

    /** The other banks hold parameters and the compiler's own data. */
    private static final String CONSTANTS = ".nv.constant3";

    private Cubin() {}

    /** A cubin ends with its two tables of headers. */
    static long length(ByteBuffer header) {
        return Math.max(
                header.getLong(E_SHOFF) + (long) header.getChar(E_SHNUM) * header.getChar(E_SHENTSIZE),
                header.getLong(E_PHOFF) + (long) header.getChar(E_PHNUM) * header.getChar(E_PHENTSIZE));
    }

    static void read(ByteBuffer elf, ModuleImage found) {
        int sections = elf.get(EI_CLASS) == ELFCLASS64 ? elf.getChar(E_SHNUM) : 0;
        boolean hasSymbols = false;
        for (int i = 0; i < sections; i++) {
            if (elf.getInt(section(elf, i) + SH_TYPE) == SHT_SYMTAB) {
                readSymbols(elf, section(elf, i), found);
                hasSymbols = true;
            } else if (sectionName(elf, i).equals(".nv.callgraph")) {
                readCallGraph(elf, section(elf, i), found);
            }
        }
        if (!hasSymbols) {
            found.foundUnreadablePart();
        }
    }

    private static void readCallGraph(ByteBuffer elf, int graph, ModuleImage found) {
        int start = Math.toIntExact(elf.getLong(graph + SH_OFFSET));
        long end = start + elf.getLong(graph + SH_SIZE);
        for (int pair = start; pair + Long.BYTES < end; pair += Long.BYTES) {
            if (elf.getLong(pair) == (long) ADDRESSES_TAKEN << Integer.SIZE && elf.getInt(pair + Long.BYTES) != 0) {
                found.foundIndirectCall();
            }
        }
    }

    private static void readSymbols(ByteBuffer elf, int table, ModuleImage found) {
        int start = Math.toIntExact(elf.getLong(table + SH_OFFSET));
        long end = start + elf.getLong(table + SH_SIZE);
        Set<String> names = new HashSet<>();
        for (int symbol = start; symbol < end; symbol += SYMBOL_BYTES) {
            String name = name(elf, elf.getInt(table + SH_LINK), symbol);
            int home = elf.getChar(symbol + ST_SHNDX);
            if (home == 0) {
                found.foundImport(name);
            } else if (home < elf.getChar(E_SHNUM)
                    && elf.getLong(symbol + ST_SIZE) > 0
                    && holdsVariables(sectionName(elf, home))) {
                found.foundVariable(
                        name,
                        sectionName(elf, home).equals(CONSTANTS),
                        (elf.get(symbol + ST_OTHER) & STO_CUDA_MANAGED) != 0);
                if (!names.add(name)) {
                    found.foundHidden(name);
                }
            }
        }
    }

    private static boolean holdsVariables(String section) {
        return section.startsWith(".nv.global") || section.equals(CONSTANTS);
    }

    private static String sectionName(ByteBuffer elf, int index) {
        return name(elf, elf.getChar(E_SHSTRNDX), section(elf, index));
    }

    private static int section(ByteBuffer elf, int index) {
        return Math.toIntExact(elf.getLong(E_SHOFF) + (long) index * elf.getChar(E_SHENTSIZE));
    }

    /** Symbols and section headers both start with the offset of their name in a string table. */
    private static String name(ByteBuffer elf, int stringTable, int named) {
        long strings = elf.getLong(section(elf, stringTable) + SH_OFFSET);
        return ModuleImage.text(elf, Math.toIntExact(strings + elf.getInt(named)));
    }
}
