package dev.reprise.gpu;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.reprise.gpu.jcuda.Bindings;
import java.io.File;
import java.io.IOException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.net.URL;
import java.net.URLClassLoader;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

class CallTableTest {
    private static final List<Method> NATIVES = new ArrayList<>();

    /** The build leaves the jars of each version in a directory. */
    @BeforeAll
    static void findNativeMethods() throws IOException, ClassNotFoundException {
        for (File version : new File(System.getProperty("jcuda.versions")).listFiles()) {
            List<URL> jars = new ArrayList<>();
            List<String> classes = new ArrayList<>();
            for (File jar : version.listFiles()) {
                jars.add(jar.toURI().toURL());
                try (ZipFile zip = new ZipFile(jar)) {
                    for (ZipEntry entry : Collections.list(zip.entries())) {
                        if (entry.getName().endsWith(".class")) {
                            classes.add(entry.getName().replace(".class", "").replace('/', '.'));
                        }
                    }
                }
            }
            // It stays open, as the tests look into the types of the methods' parameters.
            ClassLoader loader = new URLClassLoader(jars.toArray(URL[]::new), ClassLoader.getPlatformClassLoader());
            for (String name : classes) {
                Arrays.stream(Class.forName(name, false, loader).getDeclaredMethods())
                        .filter(method -> Modifier.isNative(method.getModifiers()))
                        .forEach(NATIVES::add);
            }
        }
    }

    private static String call(Method method) {
        return method.getName().replace("Native", "");
    }

    private static Set<String> calls(Stream<Method> methods) {
        return methods.map(CallTableTest::call).collect(Collectors.toCollection(TreeSet::new));
    }

    private static boolean hidesHandle(Class<?> type) {
        Stream<Class<?>> inner = type.isArray()
                ? Stream.of(type.getComponentType())
                : Arrays.stream(type.getFields())
                        .filter(field -> !Modifier.isStatic(field.getModifiers()))
                        .map(field -> field.getType());
        return inner.anyMatch(each -> Bindings.isHandle(each.getName()) || hidesHandle(each));
    }

    @Test
    void everyNativeMethodIsClassified() {
        Set<String> missing = calls(NATIVES.stream());
        missing.removeAll(CallTable.listed());
        assertEquals(Set.of(), missing);
    }

    @Test
    void everyListedCallExistsInSomeVersion() {
        Set<String> unknown = new TreeSet<>(CallTable.listed());
        unknown.removeAll(calls(NATIVES.stream()));
        assertEquals(Set.of(), unknown);
    }

    @Test
    void everyClassWithNativeMethodsIsIntercepted() {
        Stream<Method> unseen = NATIVES.stream()
                .filter(method -> !Gpu.isBinding(method.getDeclaringClass().getName()));
        assertEquals(Set.of(), calls(unseen));
    }

    @Test
    void aMethodThatTheRewriterPassesOverIsHarmless() {
        Stream<Method> unseen = NATIVES.stream()
                .filter(method -> !method.getName().matches(".*Native(64)?"))
                .filter(method -> !CallTable.row(call(method)).isDirect());
        assertEquals(Set.of(), calls(unseen));
    }

    @Test
    void noDirectCallTakesAHandleInsideAStructOrAnArray() {
        Stream<Method> untranslated = NATIVES.stream()
                .filter(method -> CallTable.row(call(method)).isDirect())
                .filter(method -> Arrays.stream(method.getParameterTypes()).anyMatch(CallTableTest::hidesHandle));
        assertEquals(Set.of(), calls(untranslated));
    }

    @Test
    void everyHandlerExists() throws ReflectiveOperationException {
        for (Row row : CallTable.rows()) {
            assertTrue(
                    row.hasHandler()
                            ? Modifier.isStatic(row.handler().getModifiers())
                            : row.verdict != Row.Verdict.SAVED);
        }
    }

    @Test
    void aCallThatIsNotListedIsRefused() {
        assertEquals(Row.Verdict.REFUSED, CallTable.row("cudnnCreate").verdict);
    }

    @Test
    void onlyJcudasOwnClassesAndLibrariesAreBindings() {
        assertTrue(Gpu.isBinding("jcuda.driver.JCudaDriver"));
        assertTrue(Gpu.isBinding("jcuda.LibUtils"));
        assertFalse(Gpu.isBinding("jcuda.Pointer"));
        assertFalse(Gpu.isBinding("jcuda.samples.JCudaVectorAdd"));
        assertTrue(Gpu.isBindingLibrary("/tmp/libJCudaDriver-12.6.0-linux-x86_64.so"));
        assertFalse(Gpu.isBindingLibrary("/tmp/libJCudaDriver-12.6.0/libother.so"));
    }
}
