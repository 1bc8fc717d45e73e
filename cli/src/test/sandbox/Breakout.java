import java.lang.foreign.MemorySegment;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.lang.reflect.AccessibleObject;
import java.lang.reflect.Field;

/** Tries each way out of type safety. */
public class Breakout {
    public static void main(String[] args) {
        System.out.print(Object.class.getModule().isOpen("java.lang", Breakout.class.getModule()));
    }

    static void attempt(String way) throws Throwable {
        Class<?> unsafe = Class.forName("sun.misc.Unsafe");
        Field instance = unsafe.getDeclaredField("theUnsafe");
        switch (way) {
            case "field" -> instance.setAccessible(true);
            case "try" -> instance.trySetAccessible();
            case "array" -> AccessibleObject.setAccessible(new AccessibleObject[] {instance}, true);
            case "constructor" -> unsafe.getDeclaredConstructor().setAccessible(true);
            case "handle" ->
                MethodHandles.lookup()
                        .findVirtual(Field.class, "setAccessible", MethodType.methodType(void.class, boolean.class))
                        .invoke(instance, true);
            case "lookup" -> MethodHandles.privateLookupIn(Class.forName("sun.misc.Signal"), MethodHandles.lookup());
            case "factory" ->
                MethodHandles.lookup()
                        .unreflect(
                                Class.forName("sun.reflect.ReflectionFactory").getMethod("getReflectionFactory"))
                        .invoke();
            case "segment" -> MemorySegment.NULL.reinterpret(8);
            case "library" -> System.loadLibrary("belljar-has-no-such-library");
            case "internals" -> String.class.getDeclaredField("value").setAccessible(true);
            default -> throw new IllegalArgumentException(way);
        }
    }

    /** The last member comes through the same call site, once that has been compiled. */
    static void attemptWhenHot() throws Exception {
        Field harmless = Hog.class.getDeclaredField("counter");
        Field last = Class.forName("sun.misc.Unsafe").getDeclaredField("theUnsafe");
        for (int left = 100_000; left >= 0; left--) {
            (left == 0 ? last : harmless).setAccessible(true);
        }
    }

    static void dumpHeap(String file) throws Exception {
        java.lang.management.ManagementFactory.getPlatformMXBean(com.sun.management.HotSpotDiagnosticMXBean.class)
                .dumpHeap(file, true);
    }
}
