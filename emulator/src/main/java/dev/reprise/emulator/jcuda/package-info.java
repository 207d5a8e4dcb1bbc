/** Java bodies for JCuda's native methods. They only translate arguments, as JCuda's JNI code does. */
@NullMarked
package dev.reprise.emulator.jcuda;

import org.jspecify.annotations.NullMarked;
