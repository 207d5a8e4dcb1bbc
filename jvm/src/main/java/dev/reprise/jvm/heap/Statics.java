package dev.reprise.jvm.heap;

import dev.reprise.jvm.program.Origin;
import dev.reprise.jvm.program.Program;
import dev.reprise.seam.RepriseException;
import java.lang.reflect.Modifier;

/** Which of a class's static fields are saved. */
final class Statics {
    private Statics() {}

    static Fields of(Class<?> type, Program program) {
        try {
            return program.origin(type) == Origin.BINDING
                    ? Fields.ofStatics(
                            type, field -> field.getType().isPrimitive() && !Modifier.isFinal(field.getModifiers()))
                    : Fields.ofStatics(type, field -> true);
        } catch (LinkageError e) {
            throw new RepriseException(
                    "The fields of " + type.getName() + " need a class that is missing (" + e
                            + "). Add it to the class path.",
                    e);
        }
    }
}
