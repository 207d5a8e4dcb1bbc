package dev.reprise.emulator.isa;

import dev.reprise.emulator.kernel.Action;
import java.io.IOException;
import java.io.InputStream;
import java.lang.invoke.MethodHandles;
import java.lang.reflect.Constructor;

/**
 * Gives each kind of formula its own copy of {@link FormulaLoop}. The JIT profiles by call site, so it then inlines the
 * formula into the loop; one loop for all would make a virtual call for every lane.
 */
final class Loops {
    private static final ClassValue<Constructor<?>> COPIES = new ClassValue<>() {
        @Override
        protected Constructor<?> computeValue(Class<?> formula) {
            try (InputStream template = Loops.class.getResourceAsStream("FormulaLoop.class")) {
                return MethodHandles.lookup()
                        .defineHiddenClass(template.readAllBytes(), true)
                        .lookupClass()
                        .getDeclaredConstructors()[0];
            } catch (IOException | IllegalAccessException e) {
                throw new IllegalStateException(e);
            }
        }
    };

    private Loops() {}

    static Action over(Formula formula, int result, int a, int b, int c) {
        try {
            return (Action) COPIES.get(formula.getClass()).newInstance(formula, result, a, b, c);
        } catch (ReflectiveOperationException e) {
            throw new IllegalStateException(e);
        }
    }
}
