// vm: -Xmx32m
// Checks that a class loader lives while its class or instance does, and is collected with its statics afterwards.
import java.lang.ref.WeakReference;
import java.util.function.IntSupplier;

public class LoaderUnloading {
    public static class Plugin implements IntSupplier {
        static final byte[] BALLAST = new byte[400_000];
        static int calls;

        public int getAsInt() {
            return ++calls + BALLAST.length;
        }
    }

    static class Loader extends ClassLoader {
        Class<?> define(byte[] b) {
            return defineClass(null, b, 0, b.length);
        }
    }

    static byte[] bytes;
    static Object anchor;

    static WeakReference<ClassLoader> load(int keep) throws Exception {
        Loader loader = new Loader();
        Class<?> c = loader.define(bytes);
        IntSupplier plugin = (IntSupplier) c.getConstructor().newInstance();
        if (plugin.getAsInt() != 400_001) {
            System.out.println("statics are shared");
        }
        anchor = keep == 0 ? plugin : keep == 1 ? c : null;
        return new WeakReference<>(loader);
    }

    static boolean collected(WeakReference<?> ref, int tries) throws InterruptedException {
        for (int i = 0; i < tries && !ref.refersTo(null); i++) {
            System.gc();
            Thread.sleep(5);
        }
        return ref.refersTo(null);
    }

    public static void main(String[] args) throws Exception {
        try (var in = LoaderUnloading.class.getResourceAsStream("LoaderUnloading$Plugin.class")) {
            bytes = in.readAllBytes();
        }
        for (int keep = 0; keep < 2; keep++) {
            WeakReference<ClassLoader> ref = load(keep);
            System.out.println(
                    "anchored by " + (keep == 0 ? "instance" : "class") + ": collected " + collected(ref, 2));
            anchor = null;
            System.out.println("released: collected " + collected(ref, 50));
        }
        int loaded = 0;
        for (; loaded < 300; loaded++) {
            load(2);
        }
        System.out.println("loaded " + loaded + " copies, " + loaded * 400_000L / (1 << 20) + " MB of statics");
    }
}
