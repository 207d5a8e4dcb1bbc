package dev.reprise.jvm.stack;

import dev.reprise.jvm.code.RewrittenCall;
import dev.reprise.jvm.code.Unresumable;
import dev.reprise.jvm.vm.Jvmti;
import dev.reprise.jvm.vm.LiveFrame;
import java.lang.reflect.Constructor;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import java.util.ArrayList;
import java.util.List;

/**
 * The frames between a call and the method that it reached: those of lambda classes, method handles, reflection and
 * proxies. They cannot be rewritten, so a restore calls that method directly. Besides converting its result, glue can
 * only wrap what it throws.
 *
 * @param wrappers innermost first: {@link #REFLECTION}, or {@link #PROXY} and the exceptions that pass, with spaces
 */
record Glue(boolean isPresent, List<String> wrappers) {
    static final Glue NONE = new Glue(false, List.of());
    static final String REFLECTION = "reflection";
    static final String PROXY = "proxy";

    static boolean isPartOfOne(LiveFrame frame) {
        Class<?> owner = frame.owner();
        return isHandle(frame) || isLambda(frame) || isReflection(frame) || Proxy.isProxyClass(owner);
    }

    /** The frames are outermost first. */
    static Glue of(List<LiveFrame> frames, RewrittenCall call, Jvmti jvmti) {
        if (call.isBypass()) {
            return new Glue(true, call.wrappers());
        }
        List<String> wrappers = new ArrayList<>();
        // The handles under reflection or a lambda class are the JDK's own, and only convert.
        boolean isTrusted = false;
        for (LiveFrame frame : frames) {
            if (frame.owner() == Method.class || frame.owner() == Constructor.class) {
                String name = frame.where().getMethodName();
                boolean isEntry = name.equals("newInstanceWithCaller")
                        || (name.equals("invoke")
                                && frame.where().getMethodType().parameterCount() == 2);
                if (isEntry) {
                    wrappers.add(0, REFLECTION);
                }
            } else if (Proxy.isProxyClass(frame.owner())) {
                wrappers.add(0, proxyWrapper(frame));
            } else if (isHandle(frame) && !isTrusted && !HandleFrames.onlyConverts(frame, jvmti)) {
                throw new Unresumable("inside a method handle that has more to do than convert a result");
            }
            isTrusted = isHandle(frame) ? isTrusted : !Proxy.isProxyClass(frame.owner());
        }
        return frames.isEmpty() ? NONE : new Glue(true, wrappers);
    }

    private static String proxyWrapper(LiveFrame frame) {
        StringBuilder wrapper = new StringBuilder(PROXY);
        try {
            Method method = frame.owner()
                    .getDeclaredMethod(
                            frame.where().getMethodName(),
                            frame.where().getMethodType().parameterArray());
            for (Class<?> declared : method.getExceptionTypes()) {
                wrapper.append(' ').append(declared.getName());
            }
        } catch (NoSuchMethodException e) {
            throw new Unresumable("in a proxy's own code");
        }
        return wrapper.toString();
    }

    private static boolean isHandle(LiveFrame frame) {
        return frame.owner().getPackageName().equals("java.lang.invoke") && !isLambda(frame);
    }

    private static boolean isLambda(LiveFrame frame) {
        return frame.owner().isHidden() && frame.owner().getName().contains("$$Lambda");
    }

    private static boolean isReflection(LiveFrame frame) {
        Class<?> owner = frame.owner();
        return owner == Method.class
                || owner == Constructor.class
                || owner.getPackageName().equals("jdk.internal.reflect");
    }
}
