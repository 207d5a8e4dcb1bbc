package dev.reprise.system;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * Writes the source of a program called {@code Generated}. It prints numbered lines from deep inside random expressions
 * and statements, and folds every variable into a digest that it prints too. It ends because each call uses up fuel.
 */
final class RandomProgram {
    private static final int METHODS = 7;
    private static final List<String> TYPES = List.of("int", "long", "float", "double", "String", "int[]", "Box");

    private record Variable(String type, String name, boolean isAssignable) {}

    private record Method(String result, List<String> parameters, boolean isStatic) {}

    private final Random random;
    private final List<Method> methods = new ArrayList<>();
    private List<Variable> scope = new ArrayList<>();
    private int current;
    private int names;
    private int loops;

    RandomProgram(long seed) {
        random = new Random(seed);
    }

    String source() {
        for (int i = 0; i < METHODS; i++) {
            List<String> parameters = IntStream.range(0, random.nextInt(4))
                    .mapToObj(p -> pick(TYPES))
                    .toList();
            methods.add(new Method(pick(TYPES), parameters, random.nextBoolean()));
        }
        String bodies = IntStream.range(0, METHODS).mapToObj(this::method).collect(Collectors.joining("\n"));
        current = -1;
        scope = new ArrayList<>();
        return """
                import dev.reprise.programs.Steps;
                import java.util.function.Supplier;
                public class Generated {
                    static final Generated ONE = new Generated();
                    static int fuel;
                    static long digest;
                    static class Box {
                        final long value;
                        Box(long value) { this.value = value; }
                        Box(Supplier<Object> work, double more) { this(mix(more)); mix(work.get()); }
                    }
                    static int mix(Object value) {
                        int hash = value instanceof int[] array ? java.util.Arrays.hashCode(array)
                                : value instanceof Box box ? Long.hashCode(box.value) : value.hashCode();
                        digest = digest * 1000003 + hash;
                        return hash;
                    }
                    static int line() { return fuel-- > 0 ? Steps.print(digest) : 1; }
                    static <T> T run(Supplier<T> work) { return work.get(); }
                    %s
                    public static void main(String[] args) {
                        for (int round = 0; round < 12; round++) {
                            fuel = 25;
                            line();
                            try { mix(%s); } catch (IllegalStateException e) { mix(e.getMessage()); }
                        }
                        System.out.println("result " + digest);
                    }
                }
                """.formatted(bodies, call(0, 1));
    }

    private String method(int index) {
        Method method = methods.get(index);
        current = index;
        scope = new ArrayList<>();
        String parameters =
                method.parameters().stream().map(type -> declare(type, true)).collect(Collectors.joining(", "));
        String modifiers = (method.isStatic() ? "static " : "") + (random.nextInt(4) == 0 ? "synchronized " : "");
        return "%s%s m%d(%s) { %s return %s; }"
                .formatted(modifiers, method.result(), index, parameters, block(3), expression(method.result(), 3));
    }

    private String declare(String type, boolean isAssignable) {
        scope.add(new Variable(type, "v" + names++, isAssignable));
        return type + " " + scope.get(scope.size() - 1).name();
    }

    /** Some of its variables are read at its end, and the others die early. */
    private String block(int depth) {
        int outer = scope.size();
        StringBuilder text = new StringBuilder("{ ");
        for (int left = 2 + random.nextInt(3); left > 0; left--) {
            text.append(statement(depth)).append('\n');
        }
        for (Variable variable : scope) {
            text.append(random.nextInt(3) == 0 ? "mix(" + variable.name() + "); " : "");
        }
        scope.subList(outer, scope.size()).clear();
        return text.append('}').toString();
    }

    private String statement(int depth) {
        String type = pick(TYPES);
        return switch (random.nextInt(depth == 0 ? 4 : 10)) {
            case 0, 1 -> {
                String value = expression(type, 3);
                yield declare(type, random.nextBoolean()) + " = " + value + ";";
            }
            case 2 -> {
                List<Variable> assignable =
                        scope.stream().filter(Variable::isAssignable).toList();
                Variable target = assignable.isEmpty() ? null : pick(assignable);
                yield target == null ? "line();" : target.name() + " = " + expression(target.type(), 3) + ";";
            }
            case 3 -> "if (" + expression("int", 1) + " % 7 == 0) " + jump();
            case 4 -> "if (" + expression("int", 2) + " % 2 == 0) " + block(depth - 1) + " else " + block(depth - 1);
            case 5 -> {
                String counter = "i" + names++;
                loops++;
                String body = block(depth - 1);
                loops--;
                yield "for (long %s = 0; %s < 2; %s++) %s".formatted(counter, counter, counter, body);
            }
            case 6 ->
                "switch (%s & 3) { case 0: %s case 1: %s break; default: %s }"
                        .formatted(expression("int", 2), block(depth - 1), block(0), block(0));
            case 7 -> "try %s catch (IllegalStateException e%d) %s".formatted(block(depth - 1), names++, block(0));
            case 8 -> "try %s finally %s".formatted(block(depth - 1), block(0));
            default ->
                "synchronized (%s) { %s mix(Thread.holdsLock(ONE)); }"
                        .formatted(random.nextBoolean() ? "ONE" : expression("Box", 1), block(depth - 1));
        };
    }

    private String jump() {
        return loops > 0 && random.nextBoolean()
                ? pick(List.of("break;", "continue;"))
                : "throw new IllegalStateException(" + expression("String", 1) + ");";
    }

    private String expression(String type, int depth) {
        int choice = random.nextInt(depth == 0 ? 1 : 7);
        if (choice == 0) {
            List<Variable> fitting = scope.stream()
                    .filter(variable -> variable.type().equals(type))
                    .toList();
            return fitting.isEmpty()
                    ? from(type, () -> Integer.toString(random.nextInt(99)))
                    : pick(fitting).name();
        } else if (choice == 1) {
            return "(%s %% 2 == 0 ? %s : %s)"
                    .formatted(expression("int", depth - 1), expression(type, depth - 1), expression(type, depth - 1));
        } else if (choice == 2) {
            return "Generated.<%s>run(%s)".formatted(boxed(type), lambda(type, depth - 1));
        }
        return from(type, () -> integer(depth - 1));
    }

    private String integer(int depth) {
        int choice = random.nextInt(6);
        if (choice <= 1 && current + 1 < METHODS) {
            return "(fuel-- > 0 ? mix(" + call(current + 1 + random.nextInt(METHODS - current - 1), depth) + ") : 2)";
        } else if (choice == 2) {
            return "mix(new Box(" + lambda(pick(TYPES), depth) + ", " + expression("double", depth) + "))";
        }
        return choice == 3 ? "line()" : "mix(" + expression(pick(TYPES), depth) + ")";
    }

    /** Two operands, so that the first is on the stack while the second is worked out. */
    private String from(String type, Supplier<String> integer) {
        return switch (type) {
            case "int" -> "(%s * 31 + %s)".formatted(integer.get(), integer.get());
            case "long" -> "(%s * 4294967311L ^ %s)".formatted(integer.get(), integer.get());
            case "float" -> "(%s / 3f - %s)".formatted(integer.get(), integer.get());
            case "double" -> "(%s / 7d + %s)".formatted(integer.get(), integer.get());
            case "String" -> "(%s + \"é\" + %s)".formatted(integer.get(), integer.get());
            case "int[]" -> "new int[] {%s, %s}".formatted(integer.get(), integer.get());
            default -> "new Box(%s + (long) %s)".formatted(integer.get(), integer.get());
        };
    }

    private String call(int index, int depth) {
        Method method = methods.get(index);
        String arguments = method.parameters().stream()
                .map(type -> expression(type, depth))
                .collect(Collectors.joining(", "));
        return (method.isStatic() ? "" : pick(List.of("ONE.", "new Generated()."))) + "m" + index + "(" + arguments
                + ")";
    }

    private String lambda(String type, int depth) {
        List<Variable> outer = scope;
        scope = new ArrayList<>(
                outer.stream().filter(variable -> !variable.isAssignable()).toList());
        String text = "() -> " + expression(type, depth);
        scope = outer;
        return text;
    }

    private static String boxed(String type) {
        return switch (type) {
            case "int" -> "Integer";
            case "long", "float", "double" -> Character.toUpperCase(type.charAt(0)) + type.substring(1);
            default -> type;
        };
    }

    private <T> T pick(List<T> choices) {
        return choices.get(random.nextInt(choices.size()));
    }
}
