package dev.reprise.jvm.objects;

import dev.reprise.jvm.heap.Recipe;
import dev.reprise.jvm.vm.Internals;
import java.lang.management.ManagementFactory;
import java.lang.management.PlatformManagedObject;
import org.jspecify.annotations.Nullable;

/** The platform's MXBeans, which go on to describe the restored JVM. */
final class ManagementBook implements Recipe.Book {
    /** By name, since a runtime may lack these modules. */
    @Override
    public boolean covers(Class<?> type) {
        String module = type.getModule().getName();
        return "java.management".equals(module) || "jdk.management".equals(module);
    }

    @Override
    public @Nullable Recipe describe(Object object) {
        if (object instanceof PlatformManagedObject bean) {
            for (Class<?> api : ManagementFactory.getPlatformManagementInterfaces()) {
                if (api.isInstance(bean)) {
                    return Recipe.of("MXBean", api, bean.getObjectName().getCanonicalName());
                }
            }
        }
        return object == Internals.getStatic(ManagementFactory.class, "platformMBeanServer")
                ? Recipe.of("MBean server")
                : null;
    }

    @Override
    public @Nullable Object make(Recipe recipe) {
        return switch (recipe.kind()) {
            case "MXBean" -> bean(recipe.type(0), recipe.text(1));
            case "MBean server" -> ManagementFactory.getPlatformMBeanServer();
            default -> null;
        };
    }

    private static @Nullable Object bean(Class<?> api, String name) {
        for (PlatformManagedObject bean :
                ManagementFactory.getPlatformMXBeans(api.asSubclass(PlatformManagedObject.class))) {
            if (bean.getObjectName().getCanonicalName().equals(name)) {
                return bean;
            }
        }
        return null;
    }
}
