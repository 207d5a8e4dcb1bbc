package dev.reprise.gpu;

import dev.reprise.gpu.jcuda.Call;
import dev.reprise.gpu.jcuda.Fields;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One row of the {@link CallTable}: calls that are treated alike. */
final class Row {
    enum Verdict {
        SAVED,
        HARMLESS,
        REFUSED
    }

    final String topic;
    final Verdict verdict;

    /** For the docs; for a refusal, also the remedy. */
    final String note;

    final List<String> calls = new ArrayList<>();

    private final String handlerName;
    private volatile @Nullable Method handler;

    /** @param handlerName a static method, as {@code Class.method} from this package; empty for none */
    Row(String topic, Verdict verdict, String handlerName, String note) {
        this.topic = topic;
        this.verdict = verdict;
        this.handlerName = handlerName;
        this.note = note;
    }

    /** Whether the call needs nothing but the translation of its plain handle arguments. */
    boolean isDirect() {
        return verdict == Verdict.HARMLESS && handlerName.isEmpty();
    }

    void treat(CudaState state, Call call) {
        if (isDirect()) {
            call.proceed();
            return;
        } else if (handlerName.isEmpty()) {
            RefusedCalls.forGood(state, call);
            return;
        }
        try {
            handler().invoke(null, state, call);
        } catch (InvocationTargetException e) {
            throw Fields.thrownBy(e);
        } catch (ReflectiveOperationException e) {
            throw new LinkageError(handlerName, e);
        }
    }

    /** Found at its first call, so that a program's start pays only for the calls that it makes. */
    Method handler() throws ReflectiveOperationException {
        Method found = handler;
        if (found == null) {
            int dot = handlerName.lastIndexOf('.');
            found = Class.forName(Row.class.getPackageName().concat(".").concat(handlerName.substring(0, dot)))
                    .getDeclaredMethod(handlerName.substring(dot + 1), CudaState.class, Call.class);
            found.setAccessible(true);
            handler = found;
        }
        return found;
    }

    boolean hasHandler() {
        return !handlerName.isEmpty();
    }
}
