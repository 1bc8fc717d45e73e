package dev.belljar.vm.heap;

import dev.belljar.gc.Liveness;
import dev.belljar.vm.natives.binding.Ref;
import dev.belljar.vm.threads.GuestThread;
import java.util.Collections;
import java.util.Iterator;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** The interned strings, held weakly. Results are rooted in the thread's locals. */
public final class StringTable implements RootSource {
    private final Map<String, Long> strings = new ConcurrentHashMap<>();

    public @Ref long intern(GuestThread thread, String text) {
        long known = find(thread, text);
        return thread.keep(known != 0 ? known : add(thread, text, GuestStrings.toGuest(thread, text)));
    }

    public @Ref long intern(GuestThread thread, @Ref long string) {
        String text = GuestStrings.toHost(thread, string);
        long known = find(thread, text);
        return thread.keep(known != 0 ? known : add(thread, text, string));
    }

    /** Those that are not in the VM's image. */
    public Map<String, Long> all() {
        return Collections.unmodifiableMap(strings);
    }

    private @Ref long find(GuestThread thread, String text) {
        Long known = strings.get(text);
        return known != null ? known : thread.vm().saved().internedString(text);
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
