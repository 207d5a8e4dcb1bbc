package dev.reprise.jvm.stack;

import dev.reprise.jvm.stream.Input;
import dev.reprise.jvm.stream.Output;

/**
 * Where a frame stands.
 *
 * @param fingerprint of the method's instructions
 * @param call the ordinal of the pending call among the method's calls
 * @param callee the method that this call has reached
 * @param bypass empty if making the call again reaches the callee; else see {@link dev.reprise.jvm.code.Entry}
 */
public record Place(MethodName method, boolean isInJdk, long fingerprint, int call, MethodName callee, String bypass) {
    public void write(Output out) {
        method.write(out);
        out.writeBoolean(isInJdk);
        out.writeLong(fingerprint);
        out.writeCount(call);
        out.writeText(bypass);
        callee.write(out);
    }

    public static Place read(Input in) {
        MethodName method = MethodName.read(in);
        boolean isInJdk = in.readBoolean();
        long fingerprint = in.readLong();
        int call = in.readCount();
        String bypass = in.readText();
        return new Place(method, isInJdk, fingerprint, call, MethodName.read(in), bypass);
    }
}
