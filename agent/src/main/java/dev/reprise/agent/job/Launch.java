package dev.reprise.agent.job;

import dev.reprise.seam.RepriseException;
import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import jdk.internal.misc.VM;

/**
 * How a job's JVM was started, without Reprise's own flag and without anything that came from the environment.
 *
 * @param encoding that of its file names and arguments, which its locale decided
 * @param flags the JVM's, with argument files expanded, as those may be gone by the time of a restore
 * @param program the class path, the main class or jar, and the arguments
 */
public record Launch(
        String java, String jdk, String encoding, String directory, List<String> flags, List<String> program) {
    private static final String AGENT_FLAG = "-javaagent:";
    public static final List<String> OPTION_VARIABLES =
            List.of("JAVA_TOOL_OPTIONS", "JDK_JAVA_OPTIONS", "_JAVA_OPTIONS");

    /** Must be called before the program starts, since it may change the properties that this reads. */
    public static Launch ofThisJvm(File repriseJar) {
        List<String> commandLine = commandLine();
        List<String> flags = new ArrayList<>();
        for (String flag : VM.getRuntimeArguments()) {
            if (!isAgent(flag, repriseJar) && (commandLine.contains(flag) || !isFromEnvironment(flag))) {
                flags.add(flag);
            }
        }
        return new Launch(
                thisJava(), thisJdk(), thisEncoding(), System.getProperty("user.dir"), flags, program(commandLine));
    }

    public static Launch of(Map<String, List<String>> notes) {
        return new Launch(
                Notes.one(notes, Notes.JAVA),
                Notes.one(notes, Notes.JDK),
                Notes.one(notes, Notes.ENCODING),
                Notes.one(notes, Notes.DIRECTORY),
                Notes.all(notes, Notes.FLAGS),
                Notes.all(notes, Notes.PROGRAM));
    }

    /** The notes of a snapshot of this job. */
    public Map<String, List<String>> notes(Options options, List<String> restoreFlags, boolean usesGpu) {
        Map<String, List<String>> notes = new LinkedHashMap<>();
        notes.put(Notes.JAVA, List.of(java));
        notes.put(Notes.JDK, List.of(jdk));
        notes.put(Notes.ENCODING, List.of(encoding));
        notes.put(Notes.DIRECTORY, List.of(directory));
        notes.put(Notes.FLAGS, flags);
        notes.put(Notes.PROGRAM, program);
        notes.put(Notes.OPTIONS, List.of(options.settings()));
        notes.put(Notes.RESTORE_FLAGS, restoreFlags);
        notes.put(Notes.USES_GPU, List.of(Boolean.toString(usesGpu)));
        return notes;
    }

    /** The main class or jar, and the arguments. */
    public String describe() {
        return String.join(" ", program.subList(program.get(0).equals("-jar") ? 1 : 2, program.size()));
    }

    /** The recorded launcher, or else this JVM's if that is of the same release: nodes differ in their paths. */
    String availableJava() {
        if (new File(java).canExecute()) {
            return java;
        } else if (jdk.equals(thisJdk())) {
            return thisJava();
        }
        throw new RepriseException("The job ran on " + java + ", which is not here, and this JDK is " + thisJdk()
                + ". Run restore with a JDK " + jdk + ".");
    }

    /** What to change in the environment, so that names beyond ASCII mean to the new JVM what they did to the job. */
    Map<String, String> localeChanges() {
        Charset recorded = Charset.forName(encoding);
        if (recorded.equals(Charset.forName(thisEncoding())) || recorded.equals(StandardCharsets.US_ASCII)) {
            return Map.of();
        } else if (recorded.equals(StandardCharsets.UTF_8)) {
            return Map.of("LC_ALL", "C.UTF-8");
        }
        throw new RepriseException("The job ran in a locale with the encoding " + encoding + ", and this one has "
                + thisEncoding() + ". Set LC_ALL as it was for the job.");
    }

    /** The JVM would refuse this before the agent could explain. */
    void checkJar() {
        if (program.get(0).equals("-jar")
                && Charset.forName(thisEncoding()).newEncoder().canEncode(directory + program.get(1))) {
            Path jar = Path.of(directory).resolve(program.get(1));
            if (!Files.exists(jar)) {
                throw new RepriseException("The job's jar " + jar + " is missing. Put it back as it was.");
            }
        }
    }

    public static String thisEncoding() {
        return System.getProperty("sun.jnu.encoding");
    }

    public static String thisJava() {
        return System.getProperty("java.home") + "/bin/java";
    }

    private static String thisJdk() {
        return System.getProperty("java.specification.version");
    }

    private static boolean isAgent(String flag, File jar) {
        try {
            return flag.startsWith(AGENT_FLAG)
                    && Files.isSameFile(
                            Path.of(flag.substring(AGENT_FLAG.length()).split("=", 2)[0]), jar.toPath());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static boolean isFromEnvironment(String flag) {
        for (String variable : OPTION_VARIABLES) {
            String value = System.getenv(variable);
            if (value != null && unquoted(" " + value + " ").contains(unquoted(" " + flag + " "))) {
                return true;
            }
        }
        return false;
    }

    /** Also evens out "--add-opens X", which the JVM reports as "--add-opens=X". */
    private static String unquoted(String text) {
        return text.replaceAll("[\"']", "").replaceAll("[\\s=]+", " ");
    }

    private static List<String> program(List<String> commandLine) {
        String classPath = System.getProperty("java.class.path", "");
        String command = System.getProperty("sun.java.command", "");
        boolean isJar =
                !classPath.isEmpty() && new File(classPath).isFile() && (command + " ").startsWith(classPath + " ");
        String main = isJar ? classPath : command.split(" ", 2)[0];
        List<String> program = new ArrayList<>(isJar ? List.of("-jar") : List.of("-cp", classPath));
        if (System.getProperty("jdk.module.main") != null) {
            program.add("-m");
        }
        program.add(main);
        program.addAll(arguments(command.substring(main.length()), commandLine));
        return program;
    }

    /** The JVM has them joined by spaces. They are only for show: a restored main takes its own from the snapshot. */
    private static List<String> arguments(String joined, List<String> commandLine) {
        int first = commandLine.size();
        for (int length = 0; first > 0 && length < joined.length(); ) {
            length += commandLine.get(--first).length() + 1;
        }
        List<String> tail = commandLine.subList(first, commandLine.size());
        return joined.equals(" " + String.join(" ", tail)) ? tail : List.of();
    }

    private static List<String> commandLine() {
        try {
            byte[] bytes = Files.readAllBytes(Path.of("/proc/self/cmdline"));
            String text = new String(bytes, 0, bytes.length - 1, Charset.forName(thisEncoding()));
            return List.of(text.split("\0", -1));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
