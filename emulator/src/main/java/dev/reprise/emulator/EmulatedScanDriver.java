package dev.reprise.emulator;

import static dev.reprise.emulator.device.Turns.machine;

import dev.reprise.cuda.ScanDriver;

final class EmulatedScanDriver implements ScanDriver {
    @Override
    public byte[] compile() {
        return new byte[0];
    }

    /** The kernel is built in, so its handle is that of its context. */
    @Override
    public long load(byte[] image) {
        return machine().contexts.resolve(0);
    }

    @Override
    public void scanAsync(long kernel, long addresses, int count, long key, long digests, long copies, long stream) {
        machine().contexts.resolve(kernel);
        machine().scans.scan(addresses, count, key, digests, copies, stream);
    }

    @Override
    public void setAsync(long address, long bytes, long pattern, long stream) {
        machine().copies.set(address, bytes, pattern, Long.BYTES, bytes / Long.BYTES, 1, stream);
    }
}
