package dev.belljar.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.common.jimfs.Configuration;
import com.google.common.jimfs.Jimfs;
import dev.belljar.api.Belljar;
import dev.belljar.api.GuestObject;
import dev.belljar.api.Limit;
import dev.belljar.api.Outcome;
import dev.belljar.api.OutcomeException;
import java.io.IOException;
import java.nio.file.FileSystem;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class GuestCallsTest {
    interface Counter {
        int add(int amount);

        Counter twin();

        int sum(Counter other);
    }

    private final Belljar vm =
            Guests.builder().hostFunction("Callee.fromHost", this::fromHost).build();

    @AfterEach
    void close() {
        vm.close();
    }

    private Object fromHost(List<Object> arguments) {
        return switch ((int) arguments.getFirst()) {
            case 0 -> throw new UnsupportedOperationException("refused");
            case 1 -> Thread.currentThread();
            case 2 -> "not a long";
            case 3 -> {
                vm.close();
                yield 0;
            }
            case 4 -> throw GuestCallsTest.<RuntimeException>undeclared(new IOException("checked"));
            default ->
                ((GuestObject) arguments.get(2))
                        .call("add", ((String) arguments.get(1)).length())
                        .value();
        };
    }

    /** Throws a checked exception as a function in Kotlin or Groovy can. */
    @SuppressWarnings("unchecked")
    private static <T extends Exception> RuntimeException undeclared(Exception failure) throws T {
        throw (T) failure;
    }

    private Object call(String method, Object... arguments) {
        return vm.call("Callee", method, arguments).value();
    }

    @Test
    void valuesCrossUnchanged() {
        for (Object value : new Object[] {
            null,
            true,
            (byte) -1,
            '\uffff',
            (short) -2,
            -3,
            Long.MIN_VALUE,
            -0.0f,
            Double.NaN,
            "",
            "é\u20ac\ud800",
            new boolean[] {true},
            new char[0],
            new long[] {-1, 2},
            new double[][] {{1.5}, null},
            new String[] {"a", null}
        }) {
            assertThat(call("same", new Object[] {value})).isEqualTo(value);
        }
        assertThat(call("all", true, (byte) -1, 'c', (byte) -2, 'A', -4, 5L, 0.5f, "text"))
                .isEqualTo("[true, -1, c, -2, 65, -4, 5.0, 0.5, text]");
    }

    @Test
    void aRepeatedElementIsCopiedOnce() {
        String[] texts = (String[]) call("repeated", 100_000);
        assertThat(texts[99_999]).hasSize(1 << 20).isSameAs(texts[0]);
    }

    @Test
    void aRepeatedArgumentIsCopiedOnce() {
        try (Belljar other = Guests.builder()
                .hostFunction("Callee.areSame", arguments -> arguments.get(0) == arguments.get(1))
                .build()) {
            assertThat(other.call("Callee", "passTwice", new byte[8]).value()).isEqualTo(true);
            assertThat(other.call("Callee", "passTwice", "text").value()).isEqualTo(true);
            // Each of these can be closed by itself.
            assertThat(other.call(
                                    "Callee",
                                    "passTwice",
                                    other.create("Callee", 1).value())
                            .value())
                    .isEqualTo(false);
        }
    }

    @Test
    void anOverriddenMethodIsNeverRun() {
        GuestObject derived = (GuestObject) vm.create("Callee$Derived").value();
        assertThat(derived.call("take", "text").value()).isEqualTo("override");
        assertThat(Guests.thrown(derived.call("take", 1))).startsWith("java.lang.ClassCastException");
    }

    @Test
    void onlyMappingsInUseCountAgainstTheLimit() {
        String file = Guests.CLASSES.resolve("Callee.class").toString();
        assertThat(call("map", file, 1100, false)).isEqualTo(1100);
        assertThat(Guests.thrown(vm.call("Callee", "map", file, 1100, true)))
                .isEqualTo("java.io.IOException: Map failed");
    }

    @Test
    void overloadsAreChosenAsInJava() {
        assertThat(Stream.of((short) 1, 1L, true, "", new int[0]).map(value -> call("pick", value)))
                .containsExactly("int", "double", "Object", "CharSequence", "int[]");
        assertThatThrownBy(() -> call("pick", new Object[] {null})).hasMessageStartingWith("Both ");
        assertThatThrownBy(() -> call("exit", "1"))
                .hasMessage("Callee has no static method exit that takes (java.lang.String)");
        assertThatThrownBy(() -> call("secret")).isInstanceOf(IllegalArgumentException.class);
        assertThatThrownBy(() -> call("same", new StringBuilder()))
                .hasMessageContaining("StringBuilder cannot be given to a guest");
        assertThat(Guests.thrown(vm.call("Missing", "method"))).isEqualTo("java.lang.ClassNotFoundException: Missing");
    }

    @Test
    void anExceptionLeavesTheVmUsableAndAnExitDoesNot() {
        Outcome.Threw threw = (Outcome.Threw) vm.call("Callee", "fail", "why");
        assertThat(threw.trace())
                .startsWith("java.lang.IllegalStateException: why\n\tat Callee.fail(Callee.java:")
                .contains("Caused by: java.lang.ArithmeticException: cause");
        assertThat(vm.call("Callee", "exit", 4)).isEqualTo(new Outcome.Exited(4));
        assertThatThrownBy(() -> call("same", 1))
                .isInstanceOf(OutcomeException.class)
                .hasMessageContaining("status=4");
    }

    @Test
    void aGuestObjectImplementsAHostInterface() {
        GuestObject object = (GuestObject) vm.create("Callee", 10).value();
        Counter counter = object.as(Counter.class);
        Counter twin = counter.twin();
        call("collect");
        assertThat(counter.add(5)).isEqualTo(15);
        assertThat(counter.sum(twin)).isEqualTo(25);
        assertThat(((GuestObject) call("adder", 2)).as(IntUnaryOperator.class).applyAsInt(3))
                .isEqualTo(5);
        try (Belljar other = Guests.builder().build()) {
            assertThatThrownBy(() -> other.call("Callee", "same", object)).hasMessageContaining("another VM");
        }
        object.close();
        assertThatThrownBy(() -> counter.add(1)).hasMessageContaining("closed");
    }

    @Test
    void aHostFunctionMayCallBackAndLeaksNothing() {
        assertThat(call("askHost", 10)).isEqualTo(15L);
        assertThat(Guests.thrown(vm.call("Callee", "askHost", 0))).isEqualTo("java.lang.RuntimeException: refused");
        assertThat(Guests.thrown(vm.call("Callee", "askHost", 4))).isEqualTo("java.lang.RuntimeException: checked");
        assertThat(Guests.thrown(vm.call("Callee", "askHost", 1))).contains("does not fit");
        assertThat(Guests.thrown(vm.call("Callee", "askHost", 2))).contains("does not fit");
        assertThat(Guests.thrown(vm.call("Callee", "unbound"))).startsWith("java.lang.UnsatisfiedLinkError");
        assertThat(vm.call("Callee", "askHost", 3)).isEqualTo(new Outcome.Stopped(Limit.CANCELLED));
    }

    @Test
    void manyHostThreadsCallAtOnce() {
        List<CompletableFuture<Integer>> sums = IntStream.range(0, 8)
                .mapToObj(_ -> CompletableFuture.supplyAsync(
                        () -> IntStream.range(0, 500)
                                .map(i -> (int) call("same", i))
                                .sum(),
                        task -> new Thread(task).start()))
                .toList();
        assertThat(sums.stream().map(CompletableFuture::join)).containsOnly(124_750);
    }

    @Test
    void aGuestCanHaveAFileSystemOfItsOwn() throws IOException {
        try (FileSystem files = Jimfs.newFileSystem(Configuration.unix())) {
            Path data = Files.createDirectory(files.getPath("/data"));
            Files.writeString(data.resolve("in"), "content");
            try (Belljar other = Guests.builder()
                    .fileSystem(files)
                    .allowRead(data)
                    .allowWrite(data)
                    .build()) {
                assertThat(other.call("Callee", "copy", "/data/in", "/data/out").value())
                        .isEqualTo("/data 7");
                assertThat(Guests.thrown(other.call("Callee", "copy", "/data/in", "/out")))
                        .contains("--allow-write=/out");
            }
            assertThat(data.resolve("out")).hasContent("content");
        }
    }

    @Test
    void recursionThroughTheHostOverflowsTheGuestFirst() {
        Belljar[] self = new Belljar[1];
        try (Belljar other = Guests.builder()
                .hostFunction(
                        "Callee.fromHost",
                        _ -> self[0].call("Callee", "askHost", 0) instanceof Outcome.Returned(Object depth) ? depth : 0)
                .build()) {
            self[0] = other;
            assertThat((long) other.call("Callee", "askHost", 0).value()).isGreaterThan(1000);
        }
    }
}
