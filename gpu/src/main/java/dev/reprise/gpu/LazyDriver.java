package dev.reprise.gpu;

import dev.reprise.cuda.Driver;
import dev.reprise.gpu.jcuda.Ordinals;
import dev.reprise.gpu.libcuda.NativeDriver;
import java.util.Iterator;
import java.util.ServiceLoader;
import org.jspecify.annotations.Nullable;

/** The driver, made on first need: a provider on the class path, or else {@code libcuda}. */
final class LazyDriver {
    private volatile @Nullable Driver driver;

    LazyDriver(@Nullable Driver driver) {
        this.driver = driver;
    }

    Driver get() {
        Driver made = driver;
        return made != null ? made : make();
    }

    synchronized void renumber(Ordinals ordinals) {
        driver = RenumberedDriver.over(Driver.class, get(), ordinals);
    }

    private synchronized Driver make() {
        Driver made = driver;
        if (made == null) {
            Iterator<Driver> providers = ServiceLoader.load(Driver.class, ClassLoader.getSystemClassLoader())
                    .iterator();
            made = providers.hasNext() ? providers.next() : new NativeDriver();
            driver = made;
        }
        return made;
    }
}
