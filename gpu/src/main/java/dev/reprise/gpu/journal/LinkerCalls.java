package dev.reprise.gpu.journal;

import dev.reprise.gpu.CudaState;
import dev.reprise.gpu.jcuda.Call;
import dev.reprise.gpu.jcuda.Copies;
import dev.reprise.gpu.jcuda.NativeObjects;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import org.jspecify.annotations.Nullable;

/** The driver's linker. A restore links again only if the program goes on to use the link's state. */
final class LinkerCalls {
    private LinkerCalls() {}

    static void create(CudaState state, Call call) {
        Subject subject = JournalCalls.enter(state, call);
        if (subject != null) {
            subject.isLazy = true;
            state.journal.place(subject, call);
        }
    }

    static void addData(CudaState state, Call call) {
        @Nullable Object[] arguments = call.copyArguments();
        if (JournalCalls.wake(state, call) && call.proceed()) {
            arguments[2] = Copies.contents(call.argument(2), Math.toIntExact(call.longAt(3)));
            JournalCalls.append(state, call, new Step(call.owner(), call.name(), arguments));
        }
    }

    /** Keeps the contents, since the file may not exist on the restoring host. */
    static void addFile(CudaState state, Call call) {
        @Nullable Object[] given = call.copyArguments();
        if (!JournalCalls.wake(state, call) || !call.proceed()) {
            return;
        }
        // Not a channel, which an interrupt of the program's thread would close.
        try (InputStream file = new FileInputStream((String) call.argument(2))) {
            byte[] bytes = file.readAllBytes();
            Object data = Copies.contents(Copies.pointerTo(call.owner(), bytes), bytes.length);
            @Nullable Object[] arguments = {given[0], given[1], data, (long) bytes.length, given[2], given[3]};
            JournalCalls.append(state, call, new Step(call.owner(), "cuLinkAddData", arguments));
        } catch (IOException e) {
            refuse(state, call, "Reprise could not read the file that cuLinkAddFile added: " + e.getMessage());
        }
    }

    /** Hands out a copy of the image, at an address that a restore can give it again. */
    static void complete(CudaState state, Call call) {
        if (!JournalCalls.wake(state, call)) {
            return;
        }
        if (call.optional(0) == null || call.optional(1) == null) {
            call.proceed();
            return;
        }
        long[] size = call.optional(2) instanceof long[] given ? given : new long[1];
        Call own = state.call(call.owner(), call.name(), call.argument(0), call.argument(1), size);
        boolean isLinked = own.proceed();
        synchronized (state) {
            Subject link = state.journal.find(call.handleAt(0));
            if (link != null) {
                // Even one that fails may close the link to further inputs.
                link.set(call.name() + own.code(), Step.of(own));
            }
        }
        if (isLinked) {
            byte[] image = new com.sun.jna.Pointer(call.handleAt(1)).getByteArray(0, Math.toIntExact(size[0]));
            long copy;
            synchronized (state) {
                copy = state.journal.images().add(call.handleAt(0), image);
            }
            if (copy != 0) {
                NativeObjects.set(call.argument(1), copy);
            } else {
                refuse(state, call, "Reprise could not fix the address of the image from cuLinkComplete");
            }
        }
        call.answer(own.code());
    }

    private static void refuse(CudaState state, Call call, String cause) {
        state.obstacles.add(call.handleAt(0), cause, cause + ". Call cuLinkDestroy before a checkpoint.");
    }
}
