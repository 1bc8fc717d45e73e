import java.lang.ref.WeakReference;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.Callable;

/** Uses every family of JNIEnv functions, through functions.c. */
public class JniFunctions {
    static native int registered(int x);

    static native int register(String name);

    static native void unregister();

    static native int overloaded(int x);

    static native int overloaded(String s, long[] a);

    static native int under_scoreé();

    static native void missing(int[] a);

    static native boolean echoZ(boolean x);

    static native boolean[] reverseZ(boolean[] a);

    static native byte echoB(byte x);

    static native byte[] reverseB(byte[] a);

    static native char echoC(char x);

    static native char[] reverseC(char[] a);

    static native short echoS(short x);

    static native short[] reverseS(short[] a);

    static native int echoI(int x);

    static native int[] reverseI(int[] a);

    static native long echoJ(long x);

    static native long[] reverseJ(long[] a);

    static native float echoF(float x);

    static native float[] reverseF(float[] a);

    static native double echoD(double x);

    static native double[] reverseD(double[] a);

    static native boolean sloppyTrue();

    native String mixed(
            byte b,
            float f1,
            char c,
            double d1,
            short s,
            boolean z,
            long l,
            float f2,
            double d2,
            double d3,
            double d4,
            double d5,
            double d6,
            float f3,
            int i,
            double d7,
            String o);

    static native void calls(Object o, Class<?> c);

    static native void wide(Class<?> c, String name);

    static native Object callNamed(Object o, Class<?> c, String name, String descriptor);

    static native int descend(int depth);

    static native void swapFields(Object o);

    static native void missingField(Class<?> c, boolean isStatic);

    static native Class<?> find(String name);

    static native Class<?> define(ClassLoader loader, byte[] bytes);

    static native Class<?> superclass(Class<?> c);

    static native boolean assignable(Class<?> from, Class<?> to);

    static native boolean isInstance(Object o, Class<?> c);

    static native Object allocate(Class<?> c);

    static native Object module(Class<?> c);

    static native boolean isVirtual(Object thread);

    static native int version();

    static native Object methodAgain(Class<?> c, Object method, boolean isStatic);

    static native Object fieldAgain(Class<?> c, Object field, boolean isStatic);

    static native String describe(String s);

    static native String region(String s, int start, int length, boolean utf);

    static native void increment(int[] a);

    static native void intRegion(int[] a, int start, int length);

    static native Object[] filled(int length, Class<?> c, Object o);

    static native Object exchange(Object[] a, int index, Object o);

    static native int throwIt(Throwable t);

    static native void throwNew(Class<?> c, boolean message);

    static native Throwable catching(Runnable task);

    static native boolean describeAndCheck(Throwable t);

    static native long global(Object o, boolean weak);

    static native Object follow(long handle);

    static native boolean isNull(long handle);

    static native int refType(long handle);

    static native void delete(long handle, boolean weak);

    static native String locals();

    static native int monitor(Object o, boolean enter);

    static synchronized native boolean isLocked();

    static native ByteBuffer wrap(long capacity);

    static native String peek(Object buffer);

    public static class Inner {
        public native int value();
    }

    static class Base {
        boolean next(boolean x) {
            return x;
        }

        static boolean same(boolean x) {
            return x;
        }

        static void got(boolean x) {
            System.out.print(x + " ");
        }

        byte next(byte x) {
            return x;
        }

        static byte same(byte x) {
            return x;
        }

        static void got(byte x) {
            System.out.print(x + " ");
        }

        char next(char x) {
            return x;
        }

        static char same(char x) {
            return x;
        }

        static void got(char x) {
            System.out.print((int) x + " ");
        }

        short next(short x) {
            return x;
        }

        static short same(short x) {
            return x;
        }

        static void got(short x) {
            System.out.print(x + " ");
        }

        int next(int x) {
            return x;
        }

        static int same(int x) {
            return x;
        }

        static void got(int x) {
            System.out.print(x + " ");
        }

        long next(long x) {
            return x;
        }

        static long same(long x) {
            return x;
        }

        static void got(long x) {
            System.out.print(x + " ");
        }

        float next(float x) {
            return x;
        }

        static float same(float x) {
            return x;
        }

        static void got(float x) {
            System.out.print(x + " ");
        }

        double next(double x) {
            return x;
        }

        static double same(double x) {
            return x;
        }

        static void got(double x) {
            System.out.print(x + " ");
        }

        Object next(Object x) {
            return x;
        }

        static Object same(Object x) {
            return x;
        }

        static void got(Object x) {
            System.out.print(x + " ");
        }
    }

    static class Derived extends Base {
        @Override
        boolean next(boolean x) {
            return !x;
        }

        @Override
        byte next(byte x) {
            return (byte) (x + 1);
        }

        @Override
        char next(char x) {
            return (char) (x + 1);
        }

        @Override
        short next(short x) {
            return (short) (x + 1);
        }

        @Override
        int next(int x) {
            return x + 1;
        }

        @Override
        long next(long x) {
            return x + 1;
        }

        @Override
        float next(float x) {
            return x + 1;
        }

        @Override
        double next(double x) {
            return x + 1;
        }

        @Override
        Object next(Object x) {
            return x + "+";
        }
    }

    static class Wide {
        Wide(
                byte b,
                float f1,
                char c,
                double d1,
                short s,
                boolean z,
                long l,
                float f2,
                double d2,
                double d3,
                double d4,
                double d5,
                double d6,
                float f3,
                int i,
                double d7,
                String o) {
            show(b, f1, c, d1, s, z, l, f2, d2, d3, d4, d5, d6, f3, i, d7, o);
        }

        void show(
                byte b,
                float f1,
                char c,
                double d1,
                short s,
                boolean z,
                long l,
                float f2,
                double d2,
                double d3,
                double d4,
                double d5,
                double d6,
                float f3,
                int i,
                double d7,
                String o) {
            print(b, f1, c, d1, s, z, l, f2, d2, d3, d4, d5, d6, f3, i, d7, o);
        }
    }

    static class Holder {
        boolean z = true;
        byte b = -1;
        char c = 'c';
        short s = -2;
        volatile int i = -3;
        long j = 1L << 40;
        float f = 1.5f;
        double d = 2.5;
        Object l = "own";
        static boolean sz;
        static byte sb = 1;
        static char sc = 'C';
        static short ss = 2;
        static int si = 3;
        static long sj = -4;
        static float sf = -1.5f;
        static double sd = -2.5;
        static Object sl;

        @Override
        public String toString() {
            return Arrays.asList(z, b, (int) c, s, i, j, f, d, l, sz, sb, (int) sc, ss, si, sj, sf, sd, sl)
                    .toString();
        }
    }

    static class Lazy {
        static {
            print("Lazy is initialised");
        }
    }

    static class WithoutMessage extends RuntimeException {}

    public static void main(String[] args) throws Exception {
        System.loadLibrary("belljartest");
        binding();
        values();
        methods();
        fields();
        classes();
        strings();
        arrays();
        exceptions();
        references();
        monitorsAndBuffers();
    }

    static void print(Object... values) {
        System.out.println(Arrays.deepToString(values));
    }

    static void attempt(Callable<?> action) {
        try {
            print(action.call());
        } catch (Throwable e) {
            print(e);
        }
    }

    static void attemptTo(Runnable action) {
        attempt(java.util.concurrent.Executors.callable(action));
    }

    static void binding() {
        print(registered(5), overloaded(1), overloaded("", null), under_scoreé(), new Inner().value());
        print(register("registered"), registered(5));
        attempt(() -> register("descendFrom"));
        attempt(() -> register("version"));
        unregister();
        attempt(() -> registered(5));
        print(overloaded(1));
        attemptTo(() -> missing(null));
    }

    static void values() {
        print(
                echoZ(true),
                echoZ(false),
                echoB((byte) -3),
                (int) echoC('\uffff'),
                echoS((short) -4),
                echoI(-5),
                echoJ(Long.MIN_VALUE),
                echoF(-0f),
                echoF(Float.MIN_VALUE),
                echoD(Double.NaN),
                sloppyTrue() == echoZ(true));
        print(new JniFunctions()
                .mixed(
                        (byte) -1,
                        2.5f,
                        '\uff00',
                        4.5,
                        (short) -5,
                        true,
                        7L << 40,
                        8.5f,
                        9,
                        10,
                        11,
                        12,
                        13,
                        14.5f,
                        -15,
                        16,
                        "four"));
        long sum = 0;
        for (int i = 0; i < 200_000; i++) {
            sum += echoI(i) + echoB((byte) i) + (long) echoF(i);
        }
        print(sum);
    }

    static int descendFrom(int depth) {
        return depth == 0 ? 0 : descend(depth - 1);
    }

    static void methods() {
        calls(new Derived(), Base.class);
        wide(Wide.class, "wide");
        attempt(() -> callNamed(List.of(7), List.class, "getFirst", "()Ljava/lang/Object;"));
        attempt(() -> callNamed(List.of(7), List.class, "toString", "()Ljava/lang/String;"));
        attempt(() -> callNamed(new int[] {7}, int[].class, "clone", "()Ljava/lang/Object;"));
        attempt(() -> callNamed(null, Object.class, "toString", "()Ljava/lang/String;"));
        attempt(() -> callNamed("", String.class, "toString", "()V"));
        attempt(() -> callNamed("", Derived.class, "same", "(I)I"));
        attempt(() -> callNamed("", Wide.class, "<init>", "()V"));
        print(descend(100));
        try {
            descend(-1);
        } catch (StackOverflowError e) {
            print("overflow", descend(3));
        }
    }

    static void fields() {
        Holder holder = new Holder();
        swapFields(holder);
        print(holder);
        attemptTo(() -> missingField(Holder.class, true));
        attemptTo(() -> missingField(Holder.class, false));
    }

    static void classes() throws Exception {
        for (String name :
                List.of("JniFunctions$Lazy", "[[I", "[Ljava/lang/String;", "no/Such", "java.lang.String", "int", "")) {
            attempt(() -> find(name));
        }
        ClassLoader loader = new ClassLoader(null) {};
        byte[] bytes = JniFunctions.class
                .getResourceAsStream("JniFunctions$Inner.class")
                .readAllBytes();
        Class<?> defined = define(loader, bytes);
        print(defined, defined.getClassLoader() == loader);
        // The library belongs to another loader.
        try {
            defined.getMethod("value").invoke(allocate(defined));
        } catch (ReflectiveOperationException e) {
            print(e.getCause());
        }
        byte[] other = JniFunctions.class
                .getResourceAsStream("JniFunctions$Lazy.class")
                .readAllBytes();
        attempt(() -> define(new ClassLoader(null) {}, other));
        print(
                superclass(Derived.class),
                superclass(List.class),
                superclass(int[].class),
                superclass(int.class),
                superclass(Object.class));
        print(
                assignable(Derived.class, Base.class),
                assignable(Base.class, Derived.class),
                assignable(int.class, int.class),
                assignable(int.class, Object.class));
        print(isInstance(null, Base.class), isInstance("", Base.class), isInstance("", Comparable.class));
        for (Class<?> type : List.of(Holder.class, List.class, Number.class, int[].class, Class.class)) {
            attempt(() -> allocate(type));
        }
        print(
                module(String.class),
                version(),
                isVirtual(Thread.currentThread()),
                isVirtual(Thread.ofVirtual().unstarted(() -> {})),
                isVirtual(null));
        attempt(() -> module(null));
        print(
                methodAgain(String.class, String.class.getMethod("valueOf", int.class), true),
                methodAgain(String.class, String.class.getConstructor(), false));
        print(
                fieldAgain(Holder.class, Holder.class.getDeclaredField("sj"), true),
                fieldAgain(Holder.class, Holder.class.getDeclaredField("i"), false));
    }

    static void strings() {
        for (String s : List.of("", "plain", "caf\u00e9\0", "\u20ac\ud83d\ude00\u07ff\ud800")) {
            print(
                    describe(s),
                    region(s, 0, s.length(), true).equals(s),
                    region(s, 0, s.length(), false).equals(s));
        }
        print(region("\u20acabcd", 2, 2, true), region("abcde", 1, 3, false));
        attempt(() -> region("abc", 2, 2, true));
        attempt(() -> region("abc", -1, 1, false));
    }

    static void arrays() {
        boolean[] z = {false, true, true};
        byte[] b = {1, 2, -3};
        char[] c = {'a', 'b', 'c'};
        short[] s = {1, 2, -3};
        int[] i = {1, 2, -3};
        long[] j = {1, 2, -3L << 40};
        float[] f = {1, 2, -3.5f};
        double[] d = {1, 2, -3.5};
        print(reverseZ(z), reverseB(b), reverseC(c), reverseS(s), reverseI(i), reverseJ(j), reverseF(f), reverseD(d));
        increment(i);
        print(z, b, c, s, i, j, f, d);
        attemptTo(() -> intRegion(i, 2, 2));
        attemptTo(() -> intRegion(i, 0, -1));
        attemptTo(() -> intRegion(i, Integer.MAX_VALUE, 2));
        Object[] strings = filled(2, String.class, "x");
        print(strings.getClass(), exchange(strings, 1, "y"), strings);
        attempt(() -> exchange(strings, 2, "y"));
        attempt(() -> exchange(strings, 0, 1));
        attempt(() -> exchange(new int[1][1], 0, 1));
        attempt(() -> filled(-1, String.class, null));
    }

    static void exceptions() {
        attempt(() -> throwIt(new java.io.IOException("checked")));
        attemptTo(() -> throwNew(IllegalStateException.class, true));
        attemptTo(() -> throwNew(WithoutMessage.class, false));
        attemptTo(() -> throwNew(WithoutMessage.class, true));
        print(catching(() -> {}));
        print((Object[]) catching(() -> throwNew(Error.class, true)).getStackTrace());
        print(describeAndCheck(new Error() {
            @Override
            public void printStackTrace() {
                print("described");
            }
        }));
    }

    static void references() {
        long strong = global(new StringBuilder("strong"), false);
        long weak = global(follow(strong), true);
        long young = global(new Object(), true);
        WeakReference<Object> watcher = new WeakReference<>(follow(strong));
        System.gc();
        print(
                follow(strong).toString(),
                isNull(weak),
                isNull(young),
                refType(0),
                refType(1),
                refType(strong),
                refType(weak),
                global(null, false));
        delete(strong, false);
        System.gc();
        print(follow(weak), isNull(weak), watcher.get());
        delete(weak, true);
        print(locals());
    }

    static void monitorsAndBuffers() {
        Object lock = new Object();
        print(
                monitor(lock, true),
                monitor(lock, true),
                monitor(lock, false),
                Thread.holdsLock(lock),
                monitor(lock, false),
                Thread.holdsLock(lock));
        attempt(() -> monitor(lock, false));
        attempt(() -> monitor(null, true));
        print(isLocked(), Thread.holdsLock(JniFunctions.class));
        print(
                wrap(6),
                wrap(6).get(1),
                peek(wrap(6).slice(2, 3)),
                peek(wrap(6).asCharBuffer()),
                peek(ByteBuffer.allocate(1)));
        attempt(() -> wrap(-1));
    }
}
