/** The undo journal, and the rollback that reads it. */
@NullMarked
package dev.reprise.files.undo;

import org.jspecify.annotations.NullMarked;
