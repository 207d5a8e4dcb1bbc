/** Everything that depends on HotSpot's and the JDK's internals. */
@NullMarked
package dev.reprise.jvm.vm;

import org.jspecify.annotations.NullMarked;
