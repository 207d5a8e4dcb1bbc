/** The JDK's objects that cannot be copied field by field. */
@NullMarked
package dev.reprise.jvm.objects;

import org.jspecify.annotations.NullMarked;
