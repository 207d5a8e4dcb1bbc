package dev.reprise.suite;

import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;

/** What a program cannot run without. */
@Retention(RetentionPolicy.RUNTIME)
public @interface Needs {
    /** Something that the emulator lacks. */
    boolean gpu() default false;

    /** A program that needs several runs only on the emulator. */
    int devices() default 1;

    /** How many of those its restores do without. */
    int lostDevices() default 0;

    /** The JCuda that it was compiled with, as it uses what other versions lack or do otherwise. */
    boolean ownJcuda() default false;
}
