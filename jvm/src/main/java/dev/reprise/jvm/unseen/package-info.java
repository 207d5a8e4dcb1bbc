/** State that no walk of the heap can see: what is saved of it, and what makes a checkpoint refuse. */
@NullMarked
package dev.reprise.jvm.unseen;

import org.jspecify.annotations.NullMarked;
