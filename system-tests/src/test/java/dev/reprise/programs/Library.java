package dev.reprise.programs;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.awt.geom.AffineTransform;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.io.PrintStream;
import java.io.Serializable;
import java.io.StreamTokenizer;
import java.io.StringReader;
import java.lang.management.ManagementFactory;
import java.lang.ref.Cleaner;
import java.net.URI;
import java.nio.file.spi.FileSystemProvider;
import java.security.MessageDigest;
import java.security.SecureRandom;
import java.text.BreakIterator;
import java.text.Collator;
import java.time.LocalDate;
import java.time.format.DateTimeFormatter;
import java.time.temporal.WeekFields;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.ListResourceBundle;
import java.util.Locale;
import java.util.ResourceBundle;
import java.util.ServiceLoader;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.spi.ToolProvider;
import javax.crypto.Cipher;
import javax.crypto.Mac;
import javax.crypto.spec.IvParameterSpec;
import javax.crypto.spec.SecretKeySpec;
import javax.xml.parsers.DocumentBuilderFactory;

/** Keeps the kinds of object from the JDK's library that other libraries keep in their fields. */
public final class Library {
    static final Cleaner CLEANER = Cleaner.create();
    static final Semaphore CLEANED = new Semaphore(0);
    static Object watched = new Object();

    record Point(int x) implements Serializable {}

    static final class Box implements Serializable {
        private static final long serialVersionUID = 1;
        int content = 7;
    }

    /** Found by its name. */
    public static final class Words extends ListResourceBundle {
        @Override
        protected Object[][] getContents() {
            return new Object[][] {{"key", "word"}};
        }
    }

    private Library() {}

    public static void main(String[] args) throws Throwable {
        Probes probes = new Probes();
        security(probes);
        streams(probes);
        others(probes);
        AtomicInteger cleanings = new AtomicInteger();
        probes.add("cleaned once", CLEANER.register(CLEANER, cleanings::incrementAndGet), held -> {
            held.clean();
            return cleanings;
        });
        CLEANER.register(watched, CLEANED::release);
        probes.add("not yet cleaned", CLEANED, held -> {
            System.gc();
            return held.availablePermits();
        });
        PrintStream original = System.out;
        System.setOut(new PrintStream(original, true, UTF_8) {
            private int lines;

            @Override
            public void println(String line) {
                super.println(line + " #" + ++lines);
            }
        });
        System.setIn(new ByteArrayInputStream(new byte[] {1, 2, 3}));
        probes.add("input", "", held -> System.in.read());
        probes.run();

        watched = new Object();
        while (!CLEANED.tryAcquire()) {
            System.gc();
        }
        original.println("cleaned");
    }

    private static void security(Probes probes) throws Exception {
        SecureRandom seeded = SecureRandom.getInstance("SHA1PRNG");
        seeded.setSeed(1);
        SecretKeySpec key = new SecretKeySpec(new byte[16], "AES");
        Cipher cipher = Cipher.getInstance("AES/CTR/NoPadding");
        cipher.init(Cipher.ENCRYPT_MODE, key, new IvParameterSpec(new byte[16]));
        Mac mac = Mac.getInstance("HmacSHA256");
        mac.init(key);
        probes.add("seeded", seeded, SecureRandom::nextLong);
        probes.add("secure", new SecureRandom(), held -> held.nextInt(1));
        probes.add("DRBG", SecureRandom.getInstance("DRBG"), held -> held.nextInt(1));
        probes.add("digest", MessageDigest.getInstance("SHA-256"), held -> {
            held.update((byte) 1);
            return Arrays.hashCode(((MessageDigest) held.clone()).digest());
        });
        probes.add("cipher", cipher, held -> Arrays.toString(held.update(new byte[5])));
        probes.add("mac", mac, held -> Arrays.hashCode(held.doFinal()));
    }

    private static void streams(Probes probes) throws Exception {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        ObjectOutputStream out = new ObjectOutputStream(bytes);
        for (int i = 0; i < 3; i++) {
            out.writeObject(new ArrayList<>(List.of(new Point(i), new Box())));
        }
        probes.add("objects in", new ObjectInputStream(new ByteArrayInputStream(bytes.toByteArray())), held -> {
            List<?> read = (List<?>) held.readObject();
            return read.get(0) + " " + ((Box) read.get(1)).content;
        });
        probes.add("objects out", out, held -> {
            held.writeObject(new Object[] {new Point(9), new Box()});
            return Arrays.hashCode(bytes.toByteArray());
        });
        probes.add("tokens", new StreamTokenizer(new StringReader("a b c")), held -> held.nextToken() + held.sval);
    }

    private static void others(Probes probes) throws Exception {
        BreakIterator words = BreakIterator.getWordInstance(Locale.US);
        words.setText("one two three");
        LocalDate day = LocalDate.of(2020, 12, 31);
        probes.add("breaks", words, BreakIterator::next);
        probes.add("collator", Collator.getInstance(Locale.FRANCE), held -> held.compare("é", "f"));
        probes.add(
                "week",
                WeekFields.of(Locale.US).weekOfYear(),
                held -> held.equals(WeekFields.of(Locale.US).weekOfYear()));
        probes.add("week format", DateTimeFormatter.ofPattern("YYYY-ww EEEE", Locale.GERMANY), day::format);
        probes.add("bundle", ResourceBundle.getBundle(Words.class.getName()), held -> held.getString("key"));
        probes.add("services", ServiceLoader.load(ToolProvider.class).iterator(), held -> held.next()
                .getClass());
        probes.add("provider", FileSystemProvider.installedProviders().get(0), FileSystemProvider::getScheme);
        probes.add("URL", URI.create("jar:file:/a.jar!/b").toURL(), held -> held.toExternalForm());
        probes.add("environment", System.getenv(), held -> held.get("LC_ALL"));
        probes.add(
                "walker",
                StackWalker.getInstance(),
                held -> held.walk(frames -> frames.findFirst().isPresent()));
        probes.add(
                "runtime bean",
                ManagementFactory.getRuntimeMXBean(),
                held -> held.getPid() == ProcessHandle.current().pid());
        probes.add("collector beans", ManagementFactory.getGarbageCollectorMXBeans(), held -> held.get(0)
                .isValid());
        probes.add("transform", AffineTransform.getScaleInstance(2, 3), held -> {
            held.translate(1, 1);
            return held;
        });
        probes.add(
                "document",
                DocumentBuilderFactory.newDefaultInstance()
                        .newDocumentBuilder()
                        .parse(new ByteArrayInputStream("<a><b>c</b></a>".getBytes(UTF_8))),
                held -> held.getDocumentElement()
                        .appendChild(held.createElement("d"))
                        .getParentNode()
                        .getChildNodes()
                        .getLength());
    }
}
