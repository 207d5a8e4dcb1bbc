/** Keeps snapshots: their format (docs/format.md), the pipeline that writes and reads them, and retention. */
@NullMarked
package dev.reprise.storage;

import org.jspecify.annotations.NullMarked;
