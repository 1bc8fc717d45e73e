// vm: -Xmx48m
// modes: stress
import java.io.IOException;
import java.lang.invoke.MethodHandles;
import java.lang.ref.WeakReference;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntUnaryOperator;

/** Classes come and go on several threads, and what the dead ones leave behind never answers for the new ones. */
public class ReusedClasses {
    public static class Doubler implements IntUnaryOperator {
        @Override
        public int applyAsInt(int value) {
            return List.of(value).stream().mapToInt(x -> 2 * x).sum();
        }
    }

    public static class Thrower implements Runnable {
        @Override
        public void run() {
            throw new IllegalStateException();
        }
    }

    static class Loader extends ClassLoader {
        Class<?> define(byte[] bytes) {
            return defineClass(null, bytes, 0, bytes.length);
        }
    }

    public static void main(String[] args) throws Exception {
        byte[][] files = {read("Doubler"), read("Thrower")};
        List<WeakReference<Class<?>>> made = java.util.Collections.synchronizedList(new ArrayList<>());
        long[] sums = new long[3];
        List<Thread> threads = new ArrayList<>();
        for (int t = 0; t < sums.length; t++) {
            int index = t;
            threads.add(Thread.ofPlatform().start(() -> {
                for (int i = 0; i < 120; i++) {
                    sums[index] += use(files[i % 2], i, made);
                }
            }));
        }
        for (Thread thread : threads) {
            thread.join();
        }
        System.out.println(java.util.Arrays.toString(sums));
        for (int i = 0; i < 50 && made.stream().anyMatch(type -> !type.refersTo(null)); i++) {
            System.gc();
            Thread.sleep(10);
        }
        System.out.println(
                "left: " + made.stream().filter(type -> !type.refersTo(null)).count());
    }

    static int use(byte[] file, int round, List<WeakReference<Class<?>>> made) {
        try {
            Class<?> type = round % 4 == 1
                    ? MethodHandles.lookup().defineHiddenClass(file, true).lookupClass()
                    : new Loader().define(file);
            if (round % 2 == 1) {
                made.add(new WeakReference<>(type));
            }
            Object object = type.getConstructor().newInstance();
            if (round % 16 == 0) {
                System.gc();
            }
            if (object instanceof Runnable runnable) {
                runnable.run();
            }
            return (type.isInstance("") ? 1000 : 0) + ((IntUnaryOperator) object).applyAsInt(round);
        } catch (IllegalStateException e) {
            return e.getStackTrace()[0].getMethodName().length();
        } catch (ReflectiveOperationException e) {
            throw new AssertionError(e);
        }
    }

    static byte[] read(String name) throws IOException {
        return ReusedClasses.class
                .getResourceAsStream("ReusedClasses$" + name + ".class")
                .readAllBytes();
    }
}
