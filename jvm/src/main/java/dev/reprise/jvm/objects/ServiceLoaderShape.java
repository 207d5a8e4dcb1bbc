package dev.reprise.jvm.objects;

import dev.reprise.jvm.heap.HeapReader;
import dev.reprise.jvm.heap.InstanceShape;
import dev.reprise.jvm.heap.Members;
import dev.reprise.jvm.vm.Internals;
import java.util.Iterator;
import java.util.List;
import java.util.Objects;
import java.util.ServiceConfigurationError;
import java.util.ServiceLoader;

/** A service loader keeps its providers. Its searches of the class path begin again, and pass over those. */
final class ServiceLoaderShape extends InstanceShape {
    ServiceLoaderShape() {
        super(ServiceLoader.class, field -> !field.getName().startsWith("lookupIterator"));
    }

    @Override
    public void readBody(Object loader, HeapReader reader) {
        super.readBody(loader, reader);
        reader.afterFilling(() -> {
            search(loader, "lookupIterator1", "instantiatedProviders");
            search(loader, "lookupIterator2", "loadedProviders");
        });
    }

    private void search(Object loader, String searchField, String foundField) {
        Iterator<?> search = (Iterator<?>)
                Objects.requireNonNull(Members.call(Members.method(ServiceLoader.class, "newLookupIterator"), loader));
        for (int left = ((List<?>) Objects.requireNonNull(fields.get(loader, foundField))).size(); left > 0; ) {
            try {
                search.next();
                left--;
            } catch (ServiceConfigurationError seenByTheProgram) {
                // It went on past this one too.
            }
        }
        Internals.UNSAFE.putReference(loader, Internals.offset(ServiceLoader.class, searchField), search);
    }
}
