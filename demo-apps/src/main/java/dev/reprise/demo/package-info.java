/** Plain JCuda programs that know nothing of Reprise. */
@NullMarked
package dev.reprise.demo;

import org.jspecify.annotations.NullMarked;
