package dev.reprise.jvm.heap;

import dev.reprise.jvm.vm.Internals;
import java.lang.reflect.Method;

/** An exception. The JVM's private form of its stack trace is replaced by the public one. */
final class ThrowableShape extends InstanceShape {
    ThrowableShape(Class<?> type) {
        super(
                type,
                field -> field.getDeclaringClass() != Throwable.class
                        || !field.getName().equals("backtrace"));
    }

    @Override
    public void writeBody(Object object, HeapWriter writer) {
        try {
            // getStackTrace() may be overridden, and a capture runs no program code.
            Method fillIn = Throwable.class.getDeclaredMethod("getOurStackTrace");
            fillIn.setAccessible(true);
            fillIn.invoke(object);
        } catch (ReflectiveOperationException e) {
            throw Internals.unsupported(e);
        }
        if (object.getClass() == NullPointerException.class) {
            // Its message, too, is worked out from the private form on first use.
            String unused = ((NullPointerException) object).getMessage();
        }
        super.writeBody(object, writer);
    }
}
