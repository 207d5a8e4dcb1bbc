package dev.reprise.jvm.stack;

import dev.reprise.jvm.code.Entry;
import dev.reprise.jvm.stream.Input;
import dev.reprise.jvm.stream.Output;
import java.util.ArrayList;
import java.util.List;

/**
 * Where a frame stands.
 *
 * @param fingerprint of the method's instructions
 * @param entry the pending call, and how it is to be made again
 * @param callee the method that this call has reached
 */
public record Place(MethodName method, boolean isInJdk, long fingerprint, Entry entry, MethodName callee) {
    /** A method that is entered only to return. */
    static Place returning(MethodName method, long fingerprint) {
        return new Place(method, false, fingerprint, new Entry(Entry.RETURN, "", List.of()), method);
    }

    public void write(Output out) {
        method.write(out);
        out.writeBoolean(isInJdk);
        out.writeLong(fingerprint);
        out.writeInt(entry.call());
        out.writeText(entry.bypass());
        out.writeCount(entry.wrappers().size());
        entry.wrappers().forEach(out::writeText);
        callee.write(out);
    }

    public static Place read(Input in) {
        MethodName method = MethodName.read(in);
        boolean isInJdk = in.readBoolean();
        long fingerprint = in.readLong();
        int call = in.readInt();
        String bypass = in.readText();
        List<String> wrappers = new ArrayList<>();
        for (int left = in.readCount(); left > 0; left--) {
            wrappers.add(in.readText());
        }
        return new Place(method, isInJdk, fingerprint, new Entry(call, bypass, wrappers), MethodName.read(in));
    }
}
