package dev.belljar.vm.natives.misc;

import dev.belljar.vm.heap.GuestStrings;
import dev.belljar.vm.natives.binding.Native;
import dev.belljar.vm.natives.binding.NativesOf;
import dev.belljar.vm.natives.binding.Ref;
import dev.belljar.vm.runtime.VmProperties;
import dev.belljar.vm.threads.GuestThread;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;

/** What the library asks about the VM that it runs on. */
@NativesOf({"jdk/internal/misc/VM", "jdk/internal/misc/PreviewFeatures", "jdk/internal/util/SystemProps$Raw"})
final class VmNatives {
    /** The library promises an adjustment only this close to its offset. */
    private static final long MAX_ADJUSTMENT_SECONDS = 1L << 32;

    private VmNatives() {}

    @Native
    static void initialize() {}

    @Native
    static boolean isPreviewEnabled(GuestThread thread) {
        return thread.vm().options().previewEnabled();
    }

    @Native
    static @Ref long getRuntimeArguments(GuestThread thread) {
        return GuestStrings.toGuestArray(
                thread, thread.vm().options().inputArguments().toArray(new String[0]));
    }

    @Native
    static long getuid(GuestThread thread) {
        return thread.vm().gate().machine().userId(false);
    }

    @Native
    static long geteuid(GuestThread thread) {
        return thread.vm().gate().machine().userId(true);
    }

    @Native
    static long getgid(GuestThread thread) {
        return thread.vm().gate().machine().groupId(false);
    }

    @Native
    static long getegid(GuestThread thread) {
        return thread.vm().gate().machine().groupId(true);
    }

    @Native
    static long getNanoTimeAdjustment(long offsetSeconds) {
        Instant now = Instant.now();
        long seconds = now.getEpochSecond() - offsetSeconds;
        return seconds >= MAX_ADJUSTMENT_SECONDS || seconds <= -MAX_ADJUSTMENT_SECONDS
                ? -1
                : TimeUnit.SECONDS.toNanos(seconds) + now.getNano();
    }

    /** Keys and values by turns. */
    @Native
    static @Ref long vmProperties(GuestThread thread) {
        List<String> pairs = new ArrayList<>();
        for (Map.Entry<String, String> property :
                VmProperties.of(thread.vm().options()).entrySet()) {
            pairs.add(property.getKey());
            pairs.add(property.getValue());
        }
        return GuestStrings.toGuestArray(thread, pairs.toArray(new String[0]));
    }
}
