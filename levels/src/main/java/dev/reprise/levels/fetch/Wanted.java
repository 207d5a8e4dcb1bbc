package dev.reprise.levels.fetch;

import dev.reprise.levels.peer.Address;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What a restore asks for.
 *
 * @param job null for the one that the store belongs or belonged to
 * @param number 0 for the newest
 * @param partners null for those that the job last had
 * @param global likewise; empty for none
 */
public record Wanted(
        Path store,
        @Nullable String job,
        long number,
        @Nullable List<Address> partners,
        @Nullable String global) {}
