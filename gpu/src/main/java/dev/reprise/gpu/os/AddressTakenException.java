package dev.reprise.gpu.os;

import dev.reprise.seam.RepriseException;

/** Addresses that a restore needs are in use. Linux lays out each process anew, so another may well have them free. */
public final class AddressTakenException extends RepriseException {
    public AddressTakenException(String what, long address, long bytes) {
        super("Cannot give the program's " + what + " its old addresses: the range from 0x" + Long.toHexString(address)
                + " to 0x" + Long.toHexString(address + bytes) + " is not free in this process. Leave address space"
                + " randomisation on, set no limit on address space (ulimit -v), and restore again.");
    }
}
