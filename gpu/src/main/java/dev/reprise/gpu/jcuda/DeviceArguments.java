package dev.reprise.gpu.jcuda;

import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Type;

/** Applies {@link Ordinals} to the devices that a call takes and gives. */
final class DeviceArguments {
    private static final String DEVICE = "jcuda.driver.CUdevice";

    /** The places of the plain integers, or arrays of them, that are devices. */
    private static final Map<String, List<Integer>> PLACES = Map.ofEntries(
            Map.entry("cuDeviceGet", List.of(1)),
            Map.entry("cudaChooseDevice", List.of(0)),
            Map.entry("cudaDeviceCanAccessPeer", List.of(1, 2)),
            Map.entry("cudaDeviceDisablePeerAccess", List.of(0)),
            Map.entry("cudaDeviceEnablePeerAccess", List.of(0)),
            Map.entry("cudaDeviceGetAttribute", List.of(2)),
            Map.entry("cudaDeviceGetByPCIBusId", List.of(0)),
            Map.entry("cudaDeviceGetP2PAttribute", List.of(2, 3)),
            Map.entry("cudaDeviceGetPCIBusId", List.of(2)),
            Map.entry("cudaDeviceGetTexture1DLinearMaxWidth", List.of(2)),
            Map.entry("cudaGetDevice", List.of(0)),
            Map.entry("cudaGetDeviceProperties", List.of(1)),
            Map.entry("cudaInitDevice", List.of(0)),
            Map.entry("cudaMemAdvise", List.of(3)),
            Map.entry("cudaMemPrefetchAsync", List.of(2)),
            Map.entry("cudaMemcpyPeer", List.of(1, 3)),
            Map.entry("cudaMemcpyPeerAsync", List.of(1, 3)),
            Map.entry("cudaSetDevice", List.of(0)),
            Map.entry("cudaSetValidDevices", List.of(0)));

    /** The integer fields of structs that are devices. */
    private static final Map<String, List<String>> FIELDS = Map.of(
            "jcuda.driver.CUmemLocation", List.of("id"),
            "jcuda.runtime.cudaMemcpy3DPeerParms", List.of("srcDevice", "dstDevice"),
            "jcuda.runtime.cudaPointerAttributes", List.of("device"));

    private static final Set<String> WITH_LOCATION =
            Set.of("jcuda.driver.CUmemPoolProps", "jcuda.driver.CUmemAllocationProp");

    private static final Set<String> COUNTS = Set.of("cuDeviceGetCount", "cudaGetDeviceCount");

    private DeviceArguments() {}

    static boolean areIn(String call, Type[] parameters) {
        for (Type parameter : parameters) {
            String type = parameter.getClassName();
            if (type.equals(DEVICE) || FIELDS.containsKey(type) || WITH_LOCATION.contains(type)) {
                return true;
            }
        }
        return PLACES.containsKey(call) || COUNTS.contains(call);
    }

    /**
     * Changes the arguments in place for as long as the call takes. Other threads may share a {@code CUdevice}, so that
     * is replaced by a copy.
     */
    static @Nullable Object around(
            Ordinals ordinals, NativeMethod method, @Nullable Object[] arguments, Supplier<@Nullable Object> call) {
        @Nullable Object[] own = arguments.clone();
        for (int i = 0; i < own.length; i++) {
            if (own[i] != null && method.parameters[i].getName().equals(DEVICE)) {
                arguments[i] = Fields.create(method.parameters[i]);
                copySwapped(ordinals, own[i], arguments[i]);
            }
        }
        swap(ordinals, method, arguments);
        try {
            return call.get();
        } finally {
            swap(ordinals, method, arguments);
            for (int i = 0; i < own.length; i++) {
                if (own[i] != null && method.parameters[i].getName().equals(DEVICE)) {
                    copySwapped(ordinals, arguments[i], own[i]);
                    arguments[i] = own[i];
                }
            }
            if (COUNTS.contains(method.call) && own[0] instanceof int[] count) {
                count[0] = ordinals.count(count[0]);
            }
        }
    }

    private static void swap(Ordinals ordinals, NativeMethod method, @Nullable Object[] arguments) {
        for (int place : PLACES.getOrDefault(method.call, List.of())) {
            if (arguments[place] instanceof Integer device) {
                arguments[place] = ordinals.swap(device);
            } else if (arguments[place] instanceof int[] devices) {
                for (int i = 0; i < devices.length; i++) {
                    devices[i] = ordinals.swap(devices[i]);
                }
            }
        }
        for (Object argument : arguments) {
            boolean hasLocation = argument != null
                    && WITH_LOCATION.contains(argument.getClass().getName());
            swapFields(ordinals, argument != null && hasLocation ? Fields.read(argument, "location") : argument);
        }
    }

    private static void swapFields(Ordinals ordinals, @Nullable Object struct) {
        if (struct != null) {
            for (String field : FIELDS.getOrDefault(struct.getClass().getName(), List.of())) {
                if (Fields.read(struct, field) instanceof Integer device) {
                    Fields.write(struct, field, ordinals.swap(device));
                }
            }
        }
    }

    private static void copySwapped(Ordinals ordinals, @Nullable Object from, @Nullable Object to) {
        if (to != null) {
            NativeObjects.set(to, ordinals.swap((int) NativeObjects.get(from)));
        }
    }
}
