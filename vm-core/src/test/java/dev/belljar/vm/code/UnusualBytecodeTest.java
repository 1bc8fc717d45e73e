package dev.belljar.vm.code;

import static org.assertj.core.api.Assertions.assertThat;

import dev.belljar.api.Belljar;
import dev.belljar.api.Outcome;
import dev.belljar.vm.classfile.Versions;
import dev.belljar.vm.loading.TestVms;
import dev.belljar.vm.verifier.Assembler;
import java.net.URISyntaxException;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Runs code that verifies but that no compiler writes, where registers and roots must still agree with the verifier. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
final class UnusualBytecodeTest {
    private static final String RUNNER = Runner.class.getName();

    private final Belljar vm;

    UnusualBytecodeTest() throws URISyntaxException {
        vm = TestVms.onTestClasses();
    }

    @AfterAll
    void close() {
        vm.close();
    }

    private static byte[] assemble(int version, String nameAndDescriptor, String statements) {
        return Assembler.assemble(
                version, nameAndDescriptor, statements.replace("call ", "invokestatic dev/belljar/vm/code/Runner "));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                // A jump meets a fall-through, both ways round.
                "iload 0, ifeq b, lconst_0, iconst_4, iconst_1, goto j, b:, frame int |,"
                        + " iconst_0, iconst_0, iconst_5, iconst_3, j:, frame int | top top int int, isub, ireturn",
                "iload 0, ifeq b, iconst_0, iconst_0, iconst_4, iconst_1, goto j, b:, frame int |,"
                        + " lconst_0, iconst_5, iconst_3, j:, frame int | top top int int, isub, ireturn",
                // A branch whose other path keeps its stack.
                "lconst_0, iconst_4, iconst_1, iload 0, ifne j, pop2, pop2,"
                        + " iconst_0, iconst_0, iconst_5, iconst_3, j:, frame int | top top int int, isub, ireturn",
                // A jump back to code that is decoded already.
                "iload 0, ifeq b, lconst_0, iconst_4, iconst_1, j:, frame int | top top int int, isub, ireturn,"
                        + " b:, frame int |, iconst_0, iconst_0, iconst_5, iconst_3, goto j"
            })
    void valuesKeepTheirPlaceAboveSlotsThatAreALongOnOnlyOnePath(String statements) throws Exception {
        byte[] file = assemble(Versions.JAVA_8, "m(I)I", statements);
        for (int argument = 0; argument < 2; argument++) {
            assertThat(vm.call(RUNNER, "run", file, argument).value()).isEqualTo(Runner.run(file, argument));
        }
    }

    @Test
    void aForgottenObjectMayNotMeetAnInt() {
        byte[] file = assemble(Versions.JAVA_5, "m(I)I", """
                new T, jsr s, iconst_0, ireturn,
                s:, astore 1, iload 0, ifne k, j:, iconst_0, swap, call collect ()V, swap, ireturn,
                k:, pop, iconst_1, goto j""");
        assertThat(vm.call(RUNNER, "run", file, 1))
                .isInstanceOfSatisfying(
                        Outcome.Threw.class,
                        threw -> assertThat(threw.message()).contains("Mismatched stack types"));
    }

    @Test
    void aHandlerKeepsALocalThatTheEndOfItsRangeOverwrites() {
        byte[] file = assemble(Versions.JAVA_5, "m(I)Z", """
                try a b h, call watchNew ()Ljava/lang/Object;, astore 1,
                a:, iconst_0, call fail ()I, istore 1, b:, ireturn,
                h:, pop, call collect ()V, call isWatchedAlive ()Z, aload 1, pop, ireturn""");
        assertThat(vm.call(RUNNER, "run", file, 0).value()).isEqualTo(true);
    }

    @Test
    void aHandlerKeepsALocalThatEarlierHandlersCannotSee() {
        byte[] file = assemble(Versions.JAVA_5, "m(I)Z", "try a c other java/lang/Error,".repeat(1000) + """
                try b c h, a:, call watchNew ()Ljava/lang/Object;, astore 1, b:, call fail ()I, c:, ireturn,
                other:, athrow,
                h:, pop, call isWatchedAlive ()Z, aload 1, pop, ireturn""");
        assertThat(vm.call(RUNNER, "holdsDuringCollections", file).value()).isEqualTo(true);
    }
}
