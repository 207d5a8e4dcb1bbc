/** The process's own address space. */
@NullMarked
package dev.reprise.gpu.os;

import org.jspecify.annotations.NullMarked;
