package dev.reprise.system;

import static dev.reprise.system.Job.NOWHERE;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import ch.qos.logback.classic.PatternLayout;
import ch.qos.logback.core.ConsoleAppender;
import dev.reprise.programs.Counting;
import dev.reprise.programs.DeviceWork;
import dev.reprise.programs.JdkLogging;
import dev.reprise.programs.LibraryLogging;
import java.io.File;
import java.io.IOException;
import java.net.URISyntaxException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.apache.logging.log4j.ThreadContext;
import org.apache.logging.log4j.core.Core;
import org.junit.jupiter.api.Test;
import org.slf4j.MDC;

/** A restored run keeps logging the same things to the same places. */
class LoggingTest extends JobTest {
    @Test
    void javaUtilLoggingKeepsItsConfigurationHandlersAndFiles() throws Exception {
        Files.writeString(job.directory.resolve("logging.properties"), """
                handlers = java.util.logging.ConsoleHandler
                configured.level = CONFIG
                configured.handlers = java.util.logging.FileHandler
                java.util.logging.FileHandler.pattern = configured.log
                java.util.logging.FileHandler.formatter = java.util.logging.SimpleFormatter
                java.util.logging.SimpleFormatter.format = %3$s %5$s%n
                """);
        job.of(JdkLogging.class, "files").withFlags("-Djava.util.logging.config.file=logging.properties");

        assertLogsSurvive("configured.log", "configured.child3 has its level");
    }

    @Test
    void aProgramsOwnLogManagerIsNotMadeAgain() throws Exception {
        job.of(JdkLogging.class)
                .withFlags("-Djava.util.logging.manager=" + JdkLogging.Manager.class.getName())
                .assertSurvives(1, 3);
    }

    @Test
    void jcudaStartingAgainDoesNotRotateTheConfiguredLogFile() throws Exception {
        Files.writeString(job.directory.resolve("logging.properties"), """
                java.util.logging.FileHandler.count = 2
                jcuda.handlers = java.util.logging.FileHandler
                java.util.logging.FileHandler.pattern = jcuda.log
                """);
        job.of(DeviceWork.class, "3").onEmulator().withFlags("-Djava.util.logging.config.file=logging.properties");

        assertLogsSurvive("jcuda.log.0", "</log>");
    }

    @Test
    void logbackKeepsItsAppenders() throws Exception {
        Files.writeString(job.directory.resolve("logback.xml"), """
                <configuration>
                  <appender name="console" class="ch.qos.logback.core.ConsoleAppender">
                    <encoder><pattern>%level %logger %X{job} %msg%n</pattern></encoder>
                  </appender>
                  <appender name="file" class="ch.qos.logback.core.rolling.RollingFileAppender">
                    <file>job.log</file>
                    <rollingPolicy class="ch.qos.logback.core.rolling.TimeBasedRollingPolicy">
                      <fileNamePattern>job-%d{yyyy-MM}.log</fileNamePattern>
                    </rollingPolicy>
                    <encoder><pattern>%d{G} %thread %X{job} %msg%n</pattern></encoder>
                  </appender>
                  <root level="info"><appender-ref ref="console"/><appender-ref ref="file"/></root>
                </configuration>
                """);
        launchWithLibraries("logback").withFlags("-Dlogback.configurationFile=logback.xml");

        assertLogsSurvive("job.log", "main solver step 3");
    }

    @Test
    void log4jKeepsItsAppenders() throws Exception {
        Files.writeString(job.directory.resolve("log4j2.xml"), """
                <Configuration>
                  <Appenders>
                    <Console name="console"><PatternLayout pattern="%level %logger %X{job} %msg%n"/></Console>
                    <File name="file" fileName="job.log" immediateFlush="false">
                      <PatternLayout pattern="%d{G} %thread %X{job} %msg%n"/>
                    </File>
                    <RollingRandomAccessFile name="rolling" fileName="rolling.log" filePattern="rolling-%i.log">
                      <PatternLayout pattern="%sn %msg%n"/>
                      <SizeBasedTriggeringPolicy size="15"/>
                    </RollingRandomAccessFile>
                  </Appenders>
                  <Loggers>
                    <Root level="info">
                      <AppenderRef ref="console"/><AppenderRef ref="file"/><AppenderRef ref="rolling"/>
                    </Root>
                  </Loggers>
                </Configuration>
                """);
        launchWithLibraries("log4j").withFlags("-Dlog4j2.configurationFile=log4j2.xml");

        assertLogsSurvive("job.log", "main solver step 3");
    }

    @Test
    void loggingIsNotStartedForAProgramThatDoesNotLog() throws Exception {
        job.of(Counting.class).withFlags("-Xlog:class+load:file=classes-%p.log").suspendAt(1, 2);

        String loaded = takeLogs().toString();
        assertTrue(loaded.contains(Counting.class.getName()));
        assertFalse(loaded.contains("java.util.logging.LogManager"));
    }

    private Job launchWithLibraries(String library) throws URISyntaxException {
        StringJoiner classPath = new StringJoiner(File.pathSeparator);
        for (Class<?> type : List.of(
                LibraryLogging.class,
                MDC.class,
                PatternLayout.class,
                ConsoleAppender.class,
                ThreadContext.class,
                Core.class)) {
            classPath.add(Job.locationOf(type).toString());
        }
        return job.launchedBy("-cp", classPath.toString(), LibraryLogging.class.getName(), library);
    }

    private void assertLogsSurvive(String file, String lastEntry) throws Exception {
        String output = job.uninterruptedOutput();
        Map<String, String> logs = takeLogs();
        assertTrue(logs.get(file).contains(lastEntry), logs.toString());

        assertEquals(output, job.suspendAt(1, 3) + job.restore(NOWHERE).exits(0).out());
        assertEquals(logs, takeLogs());
    }

    /** Lock files count too. */
    private Map<String, String> takeLogs() throws IOException {
        Map<String, String> logs = new TreeMap<>();
        try (Stream<Path> files = Files.list(job.directory)) {
            for (Path file : files.filter(path -> path.getFileName().toString().contains(".log"))
                    .toList()) {
                logs.put(file.getFileName().toString(), Files.readString(file));
                Files.delete(file);
            }
        }
        return logs;
    }
}
