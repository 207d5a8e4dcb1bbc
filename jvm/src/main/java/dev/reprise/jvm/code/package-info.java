/** Reads what a method's frame holds at each call, and rewrites methods so that they can be entered at one. */
@NullMarked
package dev.reprise.jvm.code;

import org.jspecify.annotations.NullMarked;
