package dev.reprise.jvm.unseen;

import dev.reprise.jvm.heap.Handler;
import dev.reprise.jvm.heap.SharedStatics;
import dev.reprise.jvm.objects.Cleaners;
import dev.reprise.jvm.objects.Finalisers;
import dev.reprise.jvm.objects.JdkObjects;
import dev.reprise.jvm.program.Program;
import java.util.List;

/** The handlers for what a program can change in the JVM around it. */
public final class StandardHandlers {
    private StandardHandlers() {}

    /** Called on the main thread, before the program starts and while JNA may still be starting. */
    public static List<Handler> of(Program program, Thread main) {
        return List.of(
                new Tripwires(program),
                new Surroundings(program),
                new ChangedProperties(),
                new Logging(program),
                new SharedStatics(program),
                new Settings(main),
                new JdkObjects(program),
                new Cleaners(),
                new Finalisers(program));
    }
}
