package dev.reprise.agent.job;

import dev.reprise.seam.RepriseException;
import java.util.List;
import java.util.Map;

/** The keys under which the agent describes a job in a snapshot's manifest. */
public final class Notes {
    public static final String RECENT_FILES = "recent-files";

    static final String JAVA = "java";
    static final String JDK = "jdk";
    static final String ENCODING = "encoding";
    static final String DIRECTORY = "directory";
    static final String FLAGS = "flags";
    static final String PROGRAM = "program";
    static final String OPTIONS = "options";
    static final String USES_GPU = "uses-gpu";
    static final String RESTORE_FLAGS = "restore-flags";

    private Notes() {}

    static List<String> all(Map<String, List<String>> notes, String key) {
        List<String> values = notes.get(key);
        if (values == null) {
            throw new RepriseException("The snapshot does not record the job's " + key + ", so it cannot be restored. "
                    + "Name a snapshot that the agent wrote.");
        }
        return values;
    }

    static String one(Map<String, List<String>> notes, String key) {
        return all(notes, key).get(0);
    }
}
