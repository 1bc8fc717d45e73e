package dev.belljar.vm.natives.io;

import dev.belljar.vm.natives.binding.Native;
import dev.belljar.vm.natives.binding.NativesOf;
import dev.belljar.vm.threads.GuestThread;
import java.time.Instant;
import java.time.ZoneId;
import java.time.ZoneOffset;

@NativesOf("java/util/TimeZone")
final class TimeZoneNatives {
    private TimeZoneNatives() {}

    @Native
    static String getSystemTimeZoneID(GuestThread thread, String javaHome) {
        return thread.vm().gate().machine().timeZone().getID();
    }

    @Native
    static String getSystemGMTOffsetID(GuestThread thread) {
        ZoneOffset offset =
                thread.vm().gate().machine().timeZone().toZoneId().getRules().getOffset(Instant.now());
        return ZoneId.ofOffset("GMT", offset).getId();
    }
}
