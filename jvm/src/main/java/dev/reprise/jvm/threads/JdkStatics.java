package dev.reprise.jvm.threads;

import java.lang.reflect.Field;

/** The JDK's static fields that hold the program's state, and so are saved instead of being bound afresh. */
public final class JdkStatics {
    private JdkStatics() {}

    public static boolean isSaved(Field field) {
        return false;
    }
}
