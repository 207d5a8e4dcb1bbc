package dev.reprise.jvm.objects;

import dev.reprise.jvm.heap.HeapReader;
import dev.reprise.jvm.heap.InstanceShape;
import dev.reprise.jvm.heap.Members;
import dev.reprise.jvm.heap.Shape;
import java.lang.invoke.MethodHandle;
import java.lang.reflect.Field;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A method handle that adapts others. Its form is a small program, which is saved as data and compiled again. */
final class HandleShapes {
    private static final String FORM = "java.lang.invoke.LambdaForm";
    private static final Set<String> PARTS = Set.of(
            FORM + "$Name",
            FORM + "$NamedFunction",
            "java.lang.invoke.MethodHandleImpl$CasesHolder",
            "java.lang.invoke.MethodHandleImpl$LoopClauses",
            "java.lang.invoke.VarHandle$AccessDescriptor");
    private static final Set<String> CACHES = Set.of(
            "asCollectorCache",
            "asTypeCache",
            "asTypeSoftCache",
            "customizationCount",
            "customized",
            "invoker",
            "isCompiled",
            "transformCache",
            "updateInProgress",
            "vmentry");

    private HandleShapes() {}

    static @Nullable Shape of(Class<?> type) {
        if (type.getName().equals(FORM)) {
            return new FormShape(type);
        }
        boolean adapts = MethodHandle.class.isAssignableFrom(type)
                && (InvokeBook.named("BoundMethodHandle").isAssignableFrom(type)
                        || InvokeBook.named("DelegatingMethodHandle").isAssignableFrom(type));
        return adapts || PARTS.contains(type.getName()) ? new InstanceShape(type, HandleShapes::isSaved) : null;
    }

    private static boolean isSaved(Field field) {
        return !CACHES.contains(field.getName());
    }

    private static final class FormShape extends InstanceShape {
        FormShape(Class<?> type) {
            super(type, HandleShapes::isSaved);
        }

        @Override
        public void readBody(Object form, HeapReader reader) {
            super.readBody(form, reader);
            reader.afterFilling(() -> {
                Members.call(Members.method(form.getClass(), "compileToBytecode"), form);
                Members.call(Members.method(form.getClass(), "prepare"), form);
            });
        }
    }
}
