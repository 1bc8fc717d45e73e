// Closes a shared arena while another thread reads it in a compiled loop, which must notice before the memory goes.
import java.lang.foreign.*;

public class SharedArenaClosing {
    static final int BYTES = 64 << 20; // Large enough for the C library to unmap it when it is freed.

    static long sum(MemorySegment segment, long count) {
        long total = 0;
        for (long i = 0; i < count; i++) total += segment.get(ValueLayout.JAVA_BYTE, i & (BYTES - 1));
        return total;
    }

    public static void main(String[] args) throws Exception {
        for (int round = 0; round < 3; round++) {
            Arena arena = Arena.ofShared();
            MemorySegment segment = arena.allocate(BYTES);
            for (int i = 0; i < 3000; i++) sum(segment, 200);
            Thread reader = Thread.ofPlatform().start(() -> {
                try {
                    sum(segment, Long.MAX_VALUE);
                } catch (IllegalStateException closed) {
                    System.out.println(closed);
                }
            });
            // Loops that safepoints have often disturbed are compiled to poll without leaving.
            for (int i = 0; i < 6; i++) {
                Thread.sleep(200);
                reader.getStackTrace();
            }
            Thread.sleep(500);
            arena.close();
            reader.join();
        }
    }
}
