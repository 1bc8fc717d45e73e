package dev.belljar.vm.gate.files;

import dev.belljar.vm.gate.descriptor.Errno;
import java.io.IOException;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.nio.channels.FileChannel;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;

/** The files that a guest has mapped, by address. Any thread may use it. */
public final class Mappings {
    private final NavigableMap<Long, Mapping> byAddress = new TreeMap<>();
    private final int limit;

    private record Mapping(Arena arena, MemorySegment segment) {}

    public Mappings(int limit) {
        this.limit = limit;
    }

    /** Returns the address, which stays valid after the file is closed, or 0 if this VM or the process has no room. */
    public synchronized long map(OpenFile file, FileChannel.MapMode mode, long position, long size) throws IOException {
        if (byAddress.size() >= limit) {
            return 0;
        }
        Arena arena = Arena.ofShared();
        MemorySegment segment;
        try {
            segment = file.map(mode, position, size, arena);
        } catch (IOException failure) {
            if (failure.getCause() instanceof OutOfMemoryError) {
                return 0;
            }
            throw failure;
        }
        byAddress.put(segment.address(), new Mapping(arena, segment));
        return segment.address();
    }

    public synchronized void unmap(long address) throws IOException {
        Mapping mapping = byAddress.remove(address);
        if (mapping == null) {
            throw Errno.EINVAL.exception();
        }
        mapping.arena().close();
    }

    /** The mapped part of a range that starts in a mapping. */
    public synchronized MemorySegment slice(long address, long size) throws IOException {
        Map.Entry<Long, Mapping> below = byAddress.floorEntry(address);
        if (below == null
                || address - below.getKey() > below.getValue().segment().byteSize()) {
            throw Errno.EINVAL.exception();
        }
        MemorySegment rest = below.getValue().segment().asSlice(address - below.getKey());
        return rest.asSlice(0, Math.min(size, rest.byteSize()));
    }

    public synchronized void unmapAll() {
        for (Mapping mapping : byAddress.values()) {
            mapping.arena().close();
        }
        byAddress.clear();
    }
}
