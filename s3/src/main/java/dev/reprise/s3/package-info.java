/** A shelf in an S3 bucket. It has a jar of its own, as the client is large. */
@NullMarked
package dev.reprise.s3;

import org.jspecify.annotations.NullMarked;
