// vm: -Xmx32m
// Checks weak, soft and phantom references, their queues, Cleaner and WeakHashMap.
import java.lang.ref.Cleaner;
import java.lang.ref.PhantomReference;
import java.lang.ref.ReferenceQueue;
import java.lang.ref.SoftReference;
import java.lang.ref.WeakReference;
import java.util.ArrayList;
import java.util.List;
import java.util.WeakHashMap;
import java.util.concurrent.CountDownLatch;
import java.util.function.BooleanSupplier;

public class ReferenceKinds {
    static Object strong = new StringBuilder("strong");

    static boolean eventually(BooleanSupplier done) throws InterruptedException {
        for (int i = 0; i < 100; i++) {
            System.gc();
            Thread.sleep(5);
            if (done.getAsBoolean()) {
                return true;
            }
        }
        return false;
    }

    static <T> T made(java.util.function.Function<Object, T> maker) {
        return maker.apply(new int[100]);
    }

    public static void main(String[] args) throws Exception {
        ReferenceQueue<Object> queue = new ReferenceQueue<>();
        WeakReference<Object> kept = new WeakReference<>(strong, queue),
                lost = made(o -> new WeakReference<>(o, queue));
        System.out.println("weak cleared " + eventually(() -> lost.refersTo(null)) + " queued "
                + (queue.remove(5000) == lost) + " kept " + kept.get());
        PhantomReference<Object> phantom = new PhantomReference<>(strong, queue);
        System.out.println(
                "phantom get " + phantom.get() + " refers " + phantom.refersTo(strong) + " queue " + queue.poll());
        kept.clear();
        strong = null;
        System.out.println("phantom cleared " + eventually(() -> phantom.refersTo(null)) + " queued "
                + (queue.remove(5000) == phantom));
        System.out.println(
                "manual " + kept.enqueue() + " " + kept.enqueue() + " " + (queue.poll() == kept) + " " + queue.poll());
        CountDownLatch cleaned = new CountDownLatch(3);
        Cleaner cleaner = Cleaner.create();
        for (int i = 0; i < 3; i++) {
            made(o -> cleaner.register(o, cleaned::countDown));
        }
        System.out.println("cleaner " + eventually(() -> cleaned.getCount() == 0));
        WeakHashMap<Object, Integer> map = new WeakHashMap<>();
        Object key = new Object();
        map.put(key, -1);
        for (int i = 0; i < 100; i++) {
            made(o -> map.put(o, 1));
        }
        System.out.println("map " + eventually(() -> map.size() == 1) + " " + map.get(key));
        List<SoftReference<byte[]>> cache = new ArrayList<>();
        byte[] pinned = new byte[1000];
        cache.add(new SoftReference<>(pinned));
        for (int i = 0; i < 800; i++) {
            cache.add(new SoftReference<>(new byte[200_000]));
        }
        System.out.println("soft mostly cleared "
                + (cache.stream().filter(r -> r.refersTo(null)).count() > 600) + " pinned "
                + (cache.get(0).get() == pinned));
    }
}
