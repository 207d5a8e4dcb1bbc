package dev.reprise.system;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static org.junit.jupiter.api.Assertions.assertEquals;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.lang.syntax.ArchRuleDefinition;
import java.io.IOException;
import java.util.List;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Each module knows only what its job needs. */
class ModulesTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            seam      | dev.reprise.seam
            hooks     | dev.reprise.hooks
            cuda      | dev.reprise.cuda
            replay    | dev.reprise.replay dev.reprise.seam dev.reprise.cuda
            storage   | dev.reprise.storage dev.reprise.seam com.sun.jna net.jpountz com.grack.nanojson
            levels    | dev.reprise.levels dev.reprise.storage dev.reprise.seam com.grack.nanojson \
                        org.apache.hadoop.io.erasurecode.rawcoder.util
            s3        | dev.reprise.s3 dev.reprise.levels dev.reprise.storage software.amazon.awssdk
            jvm       | dev.reprise.jvm dev.reprise.seam dev.reprise.hooks com.sun.jna net.bytebuddy org.objectweb.asm
            files     | dev.reprise.files dev.reprise.jvm dev.reprise.seam dev.reprise.hooks com.sun.jna \
                        net.bytebuddy org.objectweb.asm
            gpu       | dev.reprise.gpu dev.reprise.replay dev.reprise.cuda dev.reprise.seam dev.reprise.hooks \
                        com.sun.jna net.bytebuddy org.objectweb.asm net.jpountz
            emulator  | dev.reprise.emulator dev.reprise.cuda jcuda net.bytebuddy org.objectweb.asm
            demo-apps | dev.reprise.demo jcuda
            agent     | dev.reprise.agent dev.reprise.launcher dev.reprise.quiet dev.reprise.seam dev.reprise.jvm \
                        dev.reprise.gpu dev.reprise.storage com.sun.jna org.slf4j org.apache.commons.cli \
                        dev.reprise.files dev.reprise.levels dev.reprise.hooks net.bytebuddy org.objectweb.asm
            """)
    void aModuleUsesOnlyTheJdkAndThesePackages(String module, String allowed) {
        String[] packages = Stream.concat(
                        Stream.of(allowed.split(" +")), Stream.of("java", "javax", "jdk", "org.jspecify"))
                .map(name -> name + "..")
                .toArray(String[]::new);
        ArchRuleDefinition.classes()
                .should()
                .onlyAccessClassesThat()
                .resideInAnyPackage(packages)
                .check(classesOf(module));
    }

    @ParameterizedTest
    @CsvSource({"jvm", "gpu", "replay"})
    void onlyStorageWritesFiles(String module) {
        noClasses()
                .should()
                .accessClassesThat()
                .haveNameMatching("java\\.io\\.(FileOutputStream|RandomAccessFile)|java\\.nio\\.channels\\..*")
                .check(classesOf(module));
    }

    @Test
    void theJarPutsNoLibraryOnTheProgramsClassPath() throws IOException {
        try (ZipFile jar = new ZipFile(Job.AGENT.toFile())) {
            List<String> visible = jar.stream()
                    .filter(entry -> !entry.isDirectory())
                    .map(ZipEntry::getName)
                    .filter(name -> !name.matches("private/.*|dev/reprise/(launcher|cuda)/.*"))
                    .toList();
            assertEquals(List.of("META-INF/MANIFEST.MF"), visible);
        }
    }

    private static JavaClasses classesOf(String module) {
        return new ClassFileImporter().importPath(Job.ROOT.resolve(module).resolve("target/classes"));
    }
}
