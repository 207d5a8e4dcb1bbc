package dev.reprise.files.watch;

import static dev.reprise.files.watch.Event.CREATE;
import static dev.reprise.files.watch.Event.MAP;
import static dev.reprise.files.watch.Event.OPEN;
import static dev.reprise.files.watch.Event.OPEN_RANDOM;
import static dev.reprise.files.watch.Event.OPEN_STREAM;
import static dev.reprise.files.watch.Event.REMOVE;
import static dev.reprise.files.watch.Event.RENAME;
import static dev.reprise.files.watch.Event.SEEK;
import static dev.reprise.files.watch.Event.TRUNCATE;
import static dev.reprise.files.watch.Event.WRITE;
import static dev.reprise.files.watch.Event.WRITE_AT;
import static dev.reprise.files.watch.Event.WRITE_VECTOR;

import java.util.List;
import java.util.Map;

/**
 * A call inside the JDK that changes a file.
 *
 * @param callee its name and the start of its descriptor
 * @param objects the event's operands, a character each: a digit for the call's argument of that index, and {@code f}
 *     for the caller's field {@code fd}
 * @param numbers likewise, with {@code i} for the number one and {@code .} for the working directory
 */
record Site(String callee, Event event, String objects, String numbers) {
    /** The calls of one class, which only methods whose names begin in one of these ways make. */
    record Calls(List<String> callers, List<Site> sites) {}

    private static final Calls DISPATCHER = new Calls(
            List.of("write", "pwrite", "seek", "truncate", "map", "transfer"),
            List.of(
                    new Site("write0(", WRITE, "0", "2"),
                    new Site("pwrite0(", WRITE_AT, "0", "23"),
                    new Site("writev0(", WRITE_VECTOR, "0", "12"),
                    new Site("seek0(", SEEK, "0", "1"),
                    new Site("truncate0(", TRUNCATE, "0", "1"),
                    new Site("map0(L", MAP, "0", "321"),
                    new Site("map0(I", MAP, "f", "210"),
                    new Site("transferTo0(", WRITE, "3", "2"),
                    new Site("transferFrom0(", WRITE_AT, "1", "32")));

    private static final Calls OUTPUT_STREAM = new Calls(
            List.of("open", "write", "trace"),
            List.of(
                    new Site("open0(", OPEN_STREAM, "0", "1"),
                    new Site("write(IZ", WRITE, "f", "i"),
                    new Site("writeBytes([", WRITE, "f", "2")));

    private static final Calls RANDOM_ACCESS = new Calls(
            List.of("open", "write", "implWrite", "trace", "seek", "setLength"),
            List.of(
                    new Site("open0(", OPEN_RANDOM, "0", "1"),
                    new Site("write0(", WRITE, "f", "i"),
                    new Site("writeBytes([", WRITE, "f", "2"),
                    new Site("seek0(", SEEK, "f", "0"),
                    new Site("setLength0(", TRUNCATE, "f", "0")));

    private static final Calls FILE = new Calls(
            List.of("create", "mkdir", "delete", "rename"),
            List.of(
                    new Site("createFileExclusively(", CREATE, "0", ""),
                    new Site("createDirectory(", CREATE, "0", ""),
                    new Site("delete(Ljava/io/File;", REMOVE, "0", ""),
                    new Site("rename(", RENAME, "01", "")));

    private static final Calls FILE_SYSTEM = new Calls(
            List.of("open", "mkdir", "link", "symlink", "unlink", "rmdir", "rename"),
            List.of(
                    new Site("open0(", OPEN, "", ".01"),
                    new Site("openat0(", OPEN, "", "012"),
                    new Site("mkdir0(", CREATE, "", ".0"),
                    new Site("link0(", CREATE, "", ".1"),
                    new Site("symlink0(", CREATE, "", ".1"),
                    new Site("unlink0(", REMOVE, "", ".0"),
                    new Site("rmdir0(", REMOVE, "", ".0"),
                    new Site("unlinkat0(", REMOVE, "", "01"),
                    new Site("rename0(", RENAME, "", ".0.1"),
                    new Site("renameat0(", RENAME, "", "0123")));

    /** After JDK 17, a channel's native methods moved to its dispatcher, and most of those to a superclass. */
    static final Map<String, Calls> BY_CLASS = Map.of(
            "java/io/File", FILE,
            "java/io/FileOutputStream", OUTPUT_STREAM,
            "java/io/RandomAccessFile", RANDOM_ACCESS,
            "sun/nio/fs/UnixNativeDispatcher", FILE_SYSTEM,
            "sun/nio/ch/FileDispatcherImpl", DISPATCHER,
            "sun/nio/ch/UnixFileDispatcherImpl", DISPATCHER,
            "sun/nio/ch/FileChannelImpl", new Calls(List.of("mapInternal", "transferToDirectly"), DISPATCHER.sites()));
}
