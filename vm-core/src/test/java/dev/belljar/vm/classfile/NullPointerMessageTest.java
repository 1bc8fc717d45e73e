package dev.belljar.vm.classfile;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import java.io.IOException;
import java.io.InputStream;
import java.lang.reflect.Array;
import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Supplier;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassWriter;

class NullPointerMessageTest {
    /** Each method is called with nulls and zeros, and fails at the last instruction for which there is a message. */
    public static class Faults {
        static Faults none;
        static int[] zeros = new int[400];
        static Object[][] rows = new Object[400][];

        Faults next;
        long wide;
        int zero;
        Faults[] all;

        static Faults ring() {
            Faults ring = new Faults();
            ring.next = ring;
            return ring;
        }

        static Faults[][][][][][] deep() {
            return new Faults[1][1][1][1][1][1];
        }

        static Faults nothing(String text, StringBuilder builder, Object[] objects, List<String> list, long number) {
            return null;
        }

        static int index() {
            return 0;
        }

        public long parameter(long first, Faults second) {
            return second.wide;
        }

        public long reassignedParameter(Faults faults) {
            faults = null;
            return faults.wide;
        }

        public void local() {
            Faults faults = null;
            faults.wide = 1;
        }

        public void fieldOfThis() {
            next.zero = 1;
        }

        public static void staticField() {
            none.zero = 1;
        }

        public int longChain() {
            return ring().next.next.next.next.next.next.all.length;
        }

        public int shortChain() {
            return ring().next.all.length;
        }

        public int deepArray() {
            return deep()[0][0][0][0][0][0].zero;
        }

        public int returned() {
            return nothing(null, null, null, null, 0).zero;
        }

        public int constantIndexes() {
            return rows[zeros[zeros[300]] + 0].length;
        }

        public int nestedIndexes(int i) {
            return rows[zeros[zeros[i]]].length;
        }

        public int shortIndex() {
            return rows[300].length;
        }

        public int byteIndex() {
            return rows[100].length;
        }

        public int fieldIndex() {
            return rows[zero].length;
        }

        public int returnedIndex() {
            return rows[index()].length;
        }

        public int newArray() {
            return new Faults[1][0].length + (new Faults[1])[0].zero;
        }

        public int cast(Object object) {
            return ((String) object).indexOf("", 1);
        }

        public int literal() {
            return ((Faults) null).zero;
        }

        public int eitherOfTwo(boolean first, Faults a, Faults b) {
            return (first ? a : b).zero;
        }

        public void conditionalArgument(boolean first, List<String> list) {
            list.add(first ? 1 : 2, "");
        }

        public Object interfaceCall(Supplier<String> supplier) {
            return supplier.get();
        }

        public Object arrayClone(int[][] matrix) {
            return matrix.clone();
        }

        public int unboxing(Integer boxed) {
            return boxed;
        }

        public void throwing(RuntimeException exception) {
            throw exception;
        }

        public void writtenLaterInLoop(Faults faults) {
            for (int i = 0; i < 2; i++) {
                faults.zero = i;
                faults = this;
            }
        }

        public int inHandler(Faults faults, int divisor) {
            try {
                faults = null;
                return 1 / divisor;
            } catch (ArithmeticException e) {
                return faults.zero;
            }
        }

        public int afterSwitch(Faults faults, int key) {
            return switch (key) {
                case 1 -> 1;
                case 7 -> 2;
                default -> faults.zero;
            };
        }

        public int loadByte(byte[] array) {
            return array[0];
        }

        public int loadChar(char[] array) {
            return array[0];
        }

        public Object loadObject(String[] array) {
            return array[0];
        }

        public void storeDouble(double[] array) {
            array[0] = 1;
        }

        public void storeShort(short[] array) {
            array[0] = 1;
        }

        public long chainedAssignment(long[] array) {
            return array[0] = 1;
        }
    }

    @ParameterizedTest
    @ValueSource(ints = {0, ClassReader.SKIP_DEBUG})
    void everyMessageIsTheHosts(int readerFlags) throws Exception {
        byte[] bytes = faults(readerFlags);
        Class<?> type = new ClassLoader(getClass().getClassLoader()) {
            Class<?> define() {
                return defineClass(null, bytes, 0, bytes.length);
            }
        }.define();
        ClassFile file = ClassFile.parse(bytes, false, false);
        List<String> expected = new ArrayList<>();
        List<String> actual = new ArrayList<>();
        for (Method method : type.getMethods()) {
            if (method.getDeclaringClass() == type) {
                expected.add(method.getName() + ": " + hostMessage(method));
                actual.add(method.getName() + ": " + lastMessage(file, method.getName()));
            }
        }
        assertThat(actual).hasSizeGreaterThan(30).containsExactlyInAnyOrderElementsOf(expected);
    }

    private static byte[] faults(int readerFlags) throws IOException {
        try (InputStream in = Faults.class.getResourceAsStream("NullPointerMessageTest$Faults.class")) {
            ClassWriter writer = new ClassWriter(0);
            new ClassReader(in).accept(writer, readerFlags);
            return writer.toByteArray();
        }
    }

    private static String hostMessage(Method method) throws ReflectiveOperationException {
        Object receiver = method.getDeclaringClass().getConstructor().newInstance();
        Object[] zeros = Arrays.stream(method.getParameterTypes())
                .map(type -> Array.get(Array.newInstance(type, 1), 0))
                .toArray();
        Throwable thrown = catchThrowable(() -> method.invoke(receiver, zeros)).getCause();
        assertThat(thrown).isInstanceOf(NullPointerException.class);
        return thrown.getMessage();
    }

    private static String lastMessage(ClassFile file, String name) {
        MethodInfo method = file.methods().stream()
                .filter(m -> m.name().equals(name))
                .findAny()
                .orElseThrow();
        String last = null;
        for (int bci = 0; bci < method.code().length(); bci = method.code().nextBci(bci)) {
            String message = NullPointerMessage.describe(file, method, bci);
            last = message == null ? last : message;
        }
        return last;
    }
}
