package dev.reprise.bench;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.EnumSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import org.apache.commons.cli.CommandLine;
import org.apache.commons.cli.DefaultParser;
import org.apache.commons.cli.Option;
import org.apache.commons.cli.Options;
import org.apache.commons.cli.ParseException;

/** A command line whose values are checked as they are read. */
final class Arguments {
    private final CommandLine line;

    Arguments(Options options, String... args) {
        line = parse(options, args);
    }

    static String help(String heading, Options options) {
        StringBuilder help = new StringBuilder(heading + "\n\n");
        for (Option option : options.getOptions()) {
            help.append("  --%-16s%s\n"
                    .formatted(option.getLongOpt() + " " + option.getArgName(), option.getDescription()));
        }
        return help.toString();
    }

    boolean has(String option) {
        return line.hasOption(option);
    }

    String text(String option, String otherwise) {
        return line.getOptionValue(option, otherwise);
    }

    static Option option(String name, String argument, String description) {
        Option option = new Option(null, name, true, description);
        option.setArgName(argument);
        return option;
    }

    private static CommandLine parse(Options options, String... args) {
        try {
            CommandLine line = DefaultParser.builder()
                    .setStripLeadingAndTrailingQuotes(false)
                    .get()
                    .parse(options, args);
            if (!line.getArgList().isEmpty()) {
                throw new ParseException(
                        "Unexpected argument: " + line.getArgList().get(0));
            }
            for (Option option : line.getOptions()) {
                if (!option.getLongOpt().equals("dir") && line.getOptionValues(option).length > 1) {
                    throw new ParseException("--" + option.getLongOpt() + " is given twice");
                }
            }
            return line;
        } catch (ParseException e) {
            throw new BenchmarkException(e.getMessage() + ". See --help.", e);
        }
    }

    int atLeast(int least, String option, int otherwise) {
        if (!has(option)) {
            return otherwise;
        }
        String value = line.getOptionValue(option);
        if (!value.matches("[0-9]{1,9}") || Integer.parseInt(value) < least) {
            throw new BenchmarkException(
                    "--%s takes a whole number from %d, not '%s'.".formatted(option, least, value));
        }
        return Integer.parseInt(value);
    }

    long bytes(String option, String otherwise) {
        return Sizes.parse(option, text(option, otherwise));
    }

    Path directory(String otherwise) {
        List<Path> directories = directories(otherwise);
        if (directories.size() > 1) {
            throw new BenchmarkException("--dir is given twice. See --help.");
        }
        return directories.get(0);
    }

    <E extends Enum<E>> Set<E> chosen(String option, EnumSet<E> all) {
        if (!line.hasOption(option)) {
            return all;
        }
        List<E> choices = new ArrayList<>(all);
        List<String> names =
                all.stream().map(e -> e.name().toLowerCase(Locale.ROOT)).toList();
        List<E> chosen = new ArrayList<>();
        for (String name : line.getOptionValue(option).split(",", -1)) {
            if (!names.contains(name)) {
                throw new BenchmarkException(
                        "--%s takes any of %s, not '%s'.".formatted(option, String.join(",", names), name));
            }
            chosen.add(choices.get(names.indexOf(name)));
        }
        return EnumSet.copyOf(chosen);
    }

    List<Path> directories(String... otherwise) {
        String[] names = line.hasOption("dir") ? line.getOptionValues("dir") : otherwise;
        List<Path> directories =
                Arrays.stream(names).map(n -> Path.of(n).toAbsolutePath()).toList();
        for (Path directory : directories) {
            if (!Files.isDirectory(directory) || !Files.isWritable(directory)) {
                throw new BenchmarkException(directory + " is not a directory you can write to. Name one with --dir.");
            }
        }
        return directories;
    }

    Path jar(String option, Path otherwise) {
        Path jar = line.hasOption(option) ? Path.of(line.getOptionValue(option)) : otherwise;
        if (!Files.isRegularFile(jar)) {
            throw new BenchmarkException("There is no jar at %s. Name it with --%s.".formatted(jar, option));
        }
        return jar.toAbsolutePath();
    }
}
