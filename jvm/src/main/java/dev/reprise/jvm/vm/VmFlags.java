package dev.reprise.jvm.vm;

import com.sun.jna.NativeLibrary;
import com.sun.jna.Pointer;
import java.util.NoSuchElementException;
import org.jspecify.annotations.Nullable;

/** Finds HotSpot's flags in memory, through the tables in which it describes its own structures to debuggers. */
public final class VmFlags {
    private static final String FLAG = "JVMFlag";
    private static final String STRUCT = "gHotSpotVMStruct";
    private static final String TYPE = "gHotSpotVMType";

    private VmFlags() {}

    /** Where a flag's value is, or null if this JVM has no such flag or does not tell. */
    public static @Nullable Pointer find(String name) {
        try {
            long address = exported(STRUCT + "EntryAddressOffset").getLong(0);
            long offset = exported(STRUCT + "EntryOffsetOffset").getLong(0);
            Pointer flags = entry(STRUCT, "flags").getPointer(address).getPointer(0);
            long count = entry(STRUCT, "numFlags").getPointer(address).getLong(0);
            long size =
                    entry(TYPE, null).getLong(exported(TYPE + "EntrySizeOffset").getLong(0));
            long nameAt = entry(STRUCT, "_name").getLong(offset);
            for (long flag = 0; flag < count * size; flag += size) {
                if (is(flags.getPointer(flag + nameAt), name)) {
                    return flags.getPointer(flag + entry(STRUCT, "_addr").getLong(offset));
                }
            }
            return null;
        } catch (UnsatisfiedLinkError | NoSuchElementException e) {
            return null;
        }
    }

    /** What a table says about the type of flags, or about one of its fields. */
    private static Pointer entry(String table, @Nullable String field) {
        long stride = exported(table + "EntryArrayStride").getLong(0);
        long typeAt = exported(table + "EntryTypeNameOffset").getLong(0);
        long fieldAt = exported(STRUCT + "EntryFieldNameOffset").getLong(0);
        Pointer entries = exported(table + "s").getPointer(0);
        for (long at = 0; entries.getPointer(at + typeAt) != null; at += stride) {
            if (is(entries.getPointer(at + typeAt), FLAG)
                    && (field == null || is(entries.getPointer(at + fieldAt), field))) {
                return entries.share(at);
            }
        }
        throw new NoSuchElementException(field);
    }

    private static boolean is(@Nullable Pointer text, String expected) {
        // Decoding thousands of names would give the JIT work.
        return text != null
                && text.getByte(0) == expected.charAt(0)
                && text.getString(0, "UTF-8").equals(expected);
    }

    private static Pointer exported(String symbol) {
        return NativeLibrary.getProcess().getGlobalVariableAddress(symbol);
    }
}
