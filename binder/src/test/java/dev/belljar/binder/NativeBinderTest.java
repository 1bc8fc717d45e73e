package dev.belljar.binder;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.StringWriter;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import javax.tools.JavaCompiler;
import javax.tools.StandardJavaFileManager;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Compiles natives against a miniature of vm-core, in which memory is an array, and calls them through the tables. */
class NativeBinderTest {
    private static final String IMPORTS = """
            import dev.belljar.vm.heap.*;
            import dev.belljar.vm.metadata.*;
            import dev.belljar.vm.natives.binding.*;
            import dev.belljar.vm.threads.*;
            import org.jspecify.annotations.*;
            """;

    @TempDir
    Path folder;

    private final List<Path> sources = new ArrayList<>();

    @Test
    void convertsPrimitives() throws Exception {
        assertThat(compile("""
                        @Native static int add(byte a, char b, short c, boolean d) { return d ? a + b + c : 0; }
                        @Native static float half(float value) { return value / 2; }
                        @Native static double widen(long value) { return value; }
                        @Native static boolean isNull(@Ref long self) { return self == 0; }
                        """)).isEmpty();

        assertThat(call("add", "(BCSZ)I", false, -1, 0xffff, -4464, 1)).isEqualTo(-1L + 0xffff - 4464);
        assertThat(call("half", "(F)F", false, Float.floatToRawIntBits(-3)))
                .isEqualTo((long) Float.floatToRawIntBits(-1.5f));
        assertThat(call("widen", "(J)D", false, 7)).isEqualTo(Double.doubleToRawLongBits(7));
        assertThat(call("isNull", "(L)Z", false, 0)).isEqualTo(1L);
        assertThat(call("isNull", "(J)Z", false, 0)).isEqualTo("unbound");
    }

    @Test
    void convertsStringsAndClassesAndRefusesNullUnlessNullable() throws Exception {
        assertThat(compile("""
                        @Native static String twice(GuestThread thread, String text) { return text + text; }
                        @Native static @Nullable String same(@Nullable String text) { return text; }
                        @Native static GuestClass first(GuestClass a, @Nullable GuestClass b) { return a; }
                        """)).isEmpty();

        assertThat(call("twice", "(L)L", false, 12)).isEqualTo(1212L);
        assertThat(call("twice", "(L)L", false, 0)).isEqualTo("NullPointerException");
        assertThat(call("same", "(L)L", false, 0)).isEqualTo(0L);
        assertThat(call("first", "(LL)L", false, 5, 0)).isEqualTo(5L);
        assertThat(call("first", "(LL)L", false, 0, 5)).isEqualTo("NullPointerException");
    }

    @Test
    void prefersAnExactShapeAndKeepsReplacementsApart() throws Exception {
        assertThat(compile("""
                        @Native({"initIDs", "size"}) static void nothing(GuestThread thread) {}
                        @Native static int size(@Ref long self) { return 1; }
                        @Replaces("size") static int fasterSize(@Ref long self) { return 2; }
                        """)).isEmpty();

        assertThat(call("size", "(L)I", false, 0)).isEqualTo(1L);
        assertThat(call("size", "(L)I", true, 0)).isEqualTo(2L);
        assertThat(call("size", "(LL)V", false)).isEqualTo(0L);
        assertThat(call("initIDs", "()V", true)).isEqualTo("unbound");
    }

    @Test
    void translatesOnlyCheckedExceptions() throws Exception {
        assertThat(compile("""
                        @Native static void fail(boolean checked) throws Exception {
                            throw checked ? new java.io.IOException() : new ArithmeticException();
                        }
                        """)).isEmpty();

        assertThat(call("fail", "(Z)V", false, 1)).isEqualTo("IllegalStateException");
        assertThat(call("fail", "(Z)V", false, 0)).isEqualTo("ArithmeticException");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            @Native void m() {}                                          | must be static
            @Native static void m(Object o) {}                           | java.lang.Object cannot carry
            @Native static void m(@Ref int i) {}                         | only a long
            @Native static void m(int i) {} @Native("m") static void n(int i) {} | a/B.m(I)V is already bound
            static class Inner { @Native static void m() {} }            | in a class marked @NativesOf
            """)
    void refusesWhatCannotBeBound(String members, String message) throws IOException {
        assertThat(compile(members)).contains(message);
    }

    private Object call(String name, String shape, boolean replacing, long... slots) throws Exception {
        try (URLClassLoader loader =
                new URLClassLoader(new URL[] {folder.toUri().toURL()})) {
            return loader.loadClass("sample.Driver")
                    .getMethod("call", String.class, String.class, boolean.class, long[].class)
                    .invoke(null, name, shape, replacing, slots);
        }
    }

    /** Returns what the compiler printed. */
    private String compile(String members) throws IOException {
        declareMiniatureVm();
        declare("sample.Natives", "@NativesOf({\"a/A\", \"a/B\"}) final class Natives {" + members + "}");
        declare("sample.Driver", """
                public class Driver {
                    public static Object call(String name, String shape, boolean replacing, long[] slots) {
                        NativeTable table = NativeTables.of("a/B")[0];
                        int index = table.find(name, shape, replacing);
                        Memory.slots = slots;
                        try {
                            return index < 0 ? "unbound" : table.invoke(index, new GuestThread(), 0);
                        } catch (RuntimeException e) {
                            return e.getClass().getSimpleName();
                        }
                    }
                }""");
        JavaCompiler compiler = ToolProvider.getSystemJavaCompiler();
        StringWriter output = new StringWriter();
        try (StandardJavaFileManager files = compiler.getStandardFileManager(null, null, null)) {
            List<String> options = List.of("-d", folder.toString());
            var task = compiler.getTask(output, files, null, options, null, files.getJavaFileObjectsFromPaths(sources));
            task.setProcessors(List.of(new NativeBinder()));
            task.call();
        }
        return output.toString();
    }

    private void declareMiniatureVm() throws IOException {
        declare(VmNames.NATIVES_OF, "public @interface NativesOf { String[] value(); }");
        declare(VmNames.NATIVE, "public @interface Native { String[] value() default {}; }");
        declare(VmNames.REPLACES, "public @interface Replaces { String[] value() default {}; }");
        declare(VmNames.REF, "public @interface Ref {}");
        declare(VmNames.GUEST_THREAD, "public class GuestThread {}");
        declare(VmNames.GUEST_CLASS, "public record GuestClass(long mirror) {}");
        declare(VmNames.NATIVE_TABLE, """
                public abstract class NativeTable {
                    public abstract int find(String name, String shape, boolean replacing);
                    public abstract long invoke(int index, GuestThread thread, long arguments);
                }""");
        declare(VmNames.NATIVE_FAILURES, """
                public class NativeFailures {
                    public static RuntimeException translate(GuestThread t, Exception e) {
                        return new IllegalStateException(e);
                    }
                }""");
        declare(VmNames.MEMORY, """
                public class Memory {
                    public static long[] slots;
                    public static long getLong(long address) { return slots[(int) address / 8]; }
                }""");
        declare(VmNames.GUEST_STRINGS, """
                public class GuestStrings {
                    public static String toHost(GuestThread t, long r) { return toHostOrNull(t, r).trim(); }
                    public static String toHostOrNull(GuestThread t, long r) { return r == 0 ? null : "" + r; }
                    public static long toGuestOrNull(GuestThread t, String s) { return s == null ? 0 : Long.valueOf(s); }
                }""");
        declare(VmNames.MIRRORS, """
                public class Mirrors {
                    public static GuestClass classOf(GuestThread t, long r) {
                        return java.util.Objects.requireNonNull(classOfOrNull(t, r));
                    }
                    public static GuestClass classOfOrNull(GuestThread t, long r) {
                        return r == 0 ? null : new GuestClass(r);
                    }
                    public static long mirrorOrNull(GuestClass c) { return c == null ? 0 : c.mirror(); }
                }""");
    }

    private void declare(String className, String declaration) throws IOException {
        int dot = className.lastIndexOf('.');
        String source = "package " + className.substring(0, dot) + ";\n" + IMPORTS + declaration;
        sources.add(Files.writeString(folder.resolve(className.substring(dot + 1) + ".java"), source));
    }
}
