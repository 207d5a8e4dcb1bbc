package dev.reprise.demo;

import java.math.BigDecimal;
import java.math.MathContext;
import java.util.HexFormat;
import java.util.function.BiFunction;
import jcuda.CudaException;

/** A computation that advances in steps, and the main loop that the demos share. */
interface Simulation {
    /** What is simulated, for the first line of output. */
    String describe();

    /** The name of the figure that {@link #step} returns. */
    String figure();

    /** Advances by one step, and waits for it. */
    double step();

    /** Runs as a program: {@code setUp} gets the device and the number of bytes to hold on it. */
    static void run(String name, String kernels, BiFunction<Device, Long, Simulation> setUp, String[] args) {
        try {
            Arguments arguments = Arguments.parse(args);
            try (Device device = new Device(kernels)) {
                Simulation simulation = setUp.apply(device, arguments.bytes());
                System.out.println(name + ": " + simulation.describe() + ", " + device.bytesHeld() + " bytes");
                for (long step = 1; step <= arguments.steps(); step++) {
                    double figure = simulation.step();
                    System.out.println("step " + step + " " + simulation.figure() + " " + digits(figure));
                }
                System.out.println("checksum " + HexFormat.of().toHexDigits(device.checksum()));
            }
        } catch (IllegalArgumentException e) {
            fail(2, name + ": " + e.getMessage());
        } catch (CudaException e) {
            fail(1, name + ": CUDA failed: " + e.getMessage());
        } catch (UnsatisfiedLinkError e) {
            fail(1, name + ": cannot load NVIDIA's driver\n" + e.getMessage());
        }
    }

    /** Unlike {@link Double#toString}, gives the same digits on every JDK. */
    private static String digits(double value) {
        return new BigDecimal(value).round(new MathContext(9)).toPlainString();
    }

    private static void fail(int status, String message) {
        System.err.println(message);
        System.exit(status);
    }
}
