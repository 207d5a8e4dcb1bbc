package dev.reprise.gpu.image;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import com.sun.jna.Pointer;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import net.jpountz.lz4.LZ4Exception;

/** The state that a module's kernels can keep outside the program's allocations. */
public final class ModuleImage {
    /** How the compiler names its own read-only data: string literals, maths tables, names and array initialisers. */
    private static final List<String> READ_ONLY = List.of("$str", "__cudart_", "__unnamed_", "__const_", "__T2");

    private static final Set<String> ALLOCATORS = Set.of("malloc", "__nv_aligned_device_malloc");

    private final Set<String> variables = new TreeSet<>();
    private final Set<String> constants = new LinkedHashSet<>();
    private final Set<String> globals = new LinkedHashSet<>();
    private final Set<String> managed = new HashSet<>();
    private final Set<String> hidden = new TreeSet<>();
    private boolean allocates;
    private boolean callsIndirectly;
    private boolean opaque;
    private boolean mayExposeConstants;

    private ModuleImage() {}

    /** Takes PTX, a cubin or a fatbin. */
    public static ModuleImage inspect(byte[] image) {
        ModuleImage found = new ModuleImage();
        try {
            found.read(ByteBuffer.wrap(image));
        } catch (IndexOutOfBoundsException | IllegalArgumentException | ArithmeticException | LZ4Exception malformed) {
            found.opaque = true;
        }
        return found;
    }

    /** Copies an image that the driver has accepted out of native memory, where only it says how long it is. */
    public static byte[] copyFrom(long address) {
        Pointer image = new Pointer(address);
        long length =
                switch (image.getInt(0)) {
                    case Cubin.MAGIC -> Cubin.length(image.getByteBuffer(0, Cubin.HEADER));
                    case Fatbin.MAGIC -> Fatbin.length(image.getByteBuffer(0, Fatbin.HEADER));
                    default -> image.indexOf(0, (byte) 0);
                };
        return image.getByteArray(0, Math.toIntExact(length));
    }

    /** The {@code __device__}, {@code __constant__} and {@code __managed__} variables, and static ones in device code. */
    public Set<String> variables() {
        return variables;
    }

    /** Constants that no kernel takes the address of stay as they were loaded, until the host looks one up. */
    public boolean hasState() {
        return !variables.isEmpty() && (mayExposeConstants || !constants.containsAll(variables));
    }

    /** The variables and the compiler's own data, as the driver allocates them: as declared, but constants first. */
    public Set<String> symbols() {
        Set<String> symbols = new LinkedHashSet<>(constants);
        symbols.addAll(globals);
        return symbols;
    }

    public boolean isManaged(String symbol) {
        return managed.contains(symbol);
    }

    /** The symbols that the driver cannot find by name, as they are declared inside a function or more than once. */
    public Set<String> hidden() {
        return hidden;
    }

    /** Whether kernels call {@code malloc} or {@code new}. */
    public boolean allocates() {
        return allocates;
    }

    /** Whether kernels call through pointers. Those in a cubin of a whole program are offsets, which stay valid. */
    public boolean callsIndirectly() {
        return callsIndirectly;
    }

    /** Whether some of the image could not be read, so that the other answers may fall short. */
    public boolean isOpaque() {
        return opaque;
    }

    void read(ByteBuffer image) {
        image.order(ByteOrder.LITTLE_ENDIAN);
        switch (image.getInt(0)) {
            case Cubin.MAGIC -> {
                Cubin.read(image, this);
                foundAddressOfConstant();
            }
            case Fatbin.MAGIC -> Fatbin.read(image, this);
            default -> Ptx.read(text(image, 0), this);
        }
    }

    void foundVariable(String name, boolean isConstant, boolean isManaged) {
        (isConstant ? constants : globals).add(name);
        if (isManaged) {
            managed.add(name);
        }
        for (String prefix : READ_ONLY) {
            if (name.startsWith(prefix)) {
                return;
            }
        }
        variables.add(name);
    }

    void foundHidden(String name) {
        hidden.add(name);
    }

    void foundImport(String function) {
        allocates |= ALLOCATORS.contains(function);
    }

    /** Also for machine code, which does not show it. */
    void foundAddressOfConstant() {
        mayExposeConstants = true;
    }

    void foundIndirectCall() {
        callsIndirectly = true;
    }

    void foundUnreadablePart() {
        opaque = true;
    }

    /** The text from an index up to a zero byte or the end. */
    static String text(ByteBuffer bytes, int start) {
        int end = start;
        while (end < bytes.limit() && bytes.get(end) != 0) {
            end++;
        }
        return ISO_8859_1.decode(bytes.slice(start, end - start)).toString();
    }
}
