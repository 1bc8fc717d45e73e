package dev.belljar.vm.code;

import java.util.ArrayDeque;
import java.util.Arrays;

/** The frame sites of one VM, by id. */
public final class SiteTable {
    /** Charged for each call from the VM into the guest, to pay for the host frames on the way. */
    private static final int ENTRY_FRAME_BYTES = 256;

    private final ArrayDeque<Integer> freeIds = new ArrayDeque<>();
    private volatile FrameSite[] byId = new FrameSite[1024];
    private int nextId;
    private final FrameSite bottom = add(new FrameSite(Long.BYTES, new int[0], null, null));
    private final FrameSite entry = add(new FrameSite(ENTRY_FRAME_BYTES, new int[0], null, null));

    /** The first frame of every stack. */
    public FrameSite bottom() {
        return bottom;
    }

    public FrameSite entry() {
        return entry;
    }

    public FrameSite of(long siteWord) {
        return byId[~(int) siteWord];
    }

    public synchronized FrameSite add(FrameSite site) {
        site.id = freeIds.isEmpty() ? nextId++ : freeIds.pop();
        FrameSite[] table = site.id < byId.length ? byId : Arrays.copyOf(byId, 2 * site.id);
        table[site.id] = site;
        byId = table;
        return site;
    }

    @SuppressWarnings("NullAway") // No frame names a removed site.
    public synchronized void remove(FrameSite site) {
        byId[site.id] = null;
        freeIds.push(site.id);
    }
}
