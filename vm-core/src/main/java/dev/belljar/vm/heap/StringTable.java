package dev.belljar.vm.heap;

import dev.belljar.gc.Liveness;
import dev.belljar.vm.natives.binding.Ref;
import dev.belljar.vm.threads.GuestThread;
import java.util.Iterator;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** The interned strings, held weakly. Results are rooted in the thread's locals. */
public final class StringTable implements RootSource {
    private final Map<String, Long> strings = new ConcurrentHashMap<>();

    public @Ref long intern(GuestThread thread, String text) {
        Long known = strings.get(text);
        return thread.keep(known != null ? known : add(thread, text, GuestStrings.toGuest(thread, text)));
    }

    public @Ref long intern(GuestThread thread, @Ref long string) {
        return thread.keep(add(thread, GuestStrings.toHost(thread, string), string));
    }

    private @Ref long add(GuestThread thread, String text, @Ref long string) {
        Long known = strings.putIfAbsent(text, string);
        if (known != null) {
            return known;
        }
        thread.vm().heap().roots().keepUntilFullCollection(string);
        return string;
    }

    @Override
    public void sweep(Liveness liveness, boolean full) {
        if (full) {
            for (Iterator<Long> each = strings.values().iterator(); each.hasNext(); ) {
                if (!liveness.isLive(each.next())) {
                    each.remove();
                }
            }
        }
    }
}
