package dev.reprise.jvm.objects;

import dev.reprise.jvm.heap.Members;
import dev.reprise.jvm.heap.Recipe;
import dev.reprise.jvm.program.Program;
import dev.reprise.jvm.vm.Internals;
import java.net.URL;
import java.net.URLStreamHandler;
import java.security.Provider;
import java.security.Security;
import java.time.DayOfWeek;
import java.time.temporal.TemporalField;
import java.time.temporal.WeekFields;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** What the JDK keeps one of in a registry: security providers, protocol handlers, week definitions. */
final class ServicesBook implements Recipe.Book {
    private static final String PROTOCOLS = "sun.net.www.protocol.";
    private static final String WEEK_FIELD = "java.time.temporal.WeekFields$ComputedDayOfField";

    @Override
    public boolean covers(Class<?> type) {
        return Program.isJdk(type)
                && (Provider.class.isAssignableFrom(type)
                        || Provider.Service.class.isAssignableFrom(type)
                        || (URLStreamHandler.class.isAssignableFrom(type)
                                && type.getName().startsWith(PROTOCOLS))
                        || type == WeekFields.class
                        || type.getName().equals(WEEK_FIELD));
    }

    @Override
    public @Nullable Recipe describe(Object object) {
        if (object instanceof Provider provider) {
            return Security.getProvider(provider.getName()) == null
                    ? null
                    : Recipe.of("security provider", provider.getName());
        } else if (object instanceof Provider.Service service) {
            return Recipe.of("security service", service.getProvider(), service.getType(), service.getAlgorithm());
        } else if (object instanceof URLStreamHandler) {
            return Recipe.of("protocol", object.getClass().getPackageName().substring(PROTOCOLS.length()));
        } else if (object instanceof WeekFields week) {
            return Recipe.of("week", week.getFirstDayOfWeek(), week.getMinimalDaysInFirstWeek());
        }
        WeekFields week = (WeekFields) Objects.requireNonNull(Internals.get(object, object.getClass(), "weekDef"));
        return Recipe.of("week field", week, fieldsOf(week).indexOf((TemporalField) object));
    }

    @Override
    public @Nullable Object make(Recipe recipe) {
        return switch (recipe.kind()) {
            case "security provider" -> Security.getProvider(recipe.text(0));
            case "security service" -> recipe.part(0, Provider.class).getService(recipe.text(1), recipe.text(2));
            case "protocol" ->
                Members.call(Members.method(URL.class, "getURLStreamHandler", String.class), null, recipe.text(0));
            case "week" -> WeekFields.of(recipe.part(0, DayOfWeek.class), recipe.part(1, Integer.class));
            case "week field" -> fieldsOf(recipe.part(0, WeekFields.class)).get(recipe.part(1, Integer.class));
            default -> null;
        };
    }

    private static List<TemporalField> fieldsOf(WeekFields week) {
        return List.of(
                week.dayOfWeek(),
                week.weekOfMonth(),
                week.weekOfYear(),
                week.weekOfWeekBasedYear(),
                week.weekBasedYear());
    }
}
