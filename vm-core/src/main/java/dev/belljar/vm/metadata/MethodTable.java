package dev.belljar.vm.metadata;

import dev.belljar.vm.code.Code;
import dev.belljar.vm.code.Ops;
import dev.belljar.vm.code.UnlinkedCode;
import dev.belljar.vm.heap.Memory;
import dev.belljar.vm.interpreter.InterpretedCode;
import dev.belljar.vm.runtime.VmFault;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Numbers the methods that are called, and holds for each the record that the interpreter's loop calls through. A freed
 * id is reused, so whatever caches ids is cleared when classes unload.
 *
 * <pre>
 * | entry: address of register code | stub: CALL_OUT, id | overridden flag | </pre>
 */
public final class MethodTable implements AutoCloseable {
    public static final int RECORD_BYTES = 32;
    public static final int ENTRY = 0;
    private static final int STUB = 8;
    public static final int OVERRIDDEN = 16;
    private static final int MAX_METHODS = 1 << 22;

    private final long baseAddress = Memory.UNSAFE.allocateMemory((long) MAX_METHODS * RECORD_BYTES);
    private final ArrayDeque<Integer> freeIds = new ArrayDeque<>();
    /** Compiled code reads this directly, and calls {@link #byId(int)} only if it finds null. Id 0 has no method. */
    public volatile GuestMethod[] byId = new GuestMethod[4096];

    private int nextId = 1;
    private SavedMetadata saved = SavedMetadata.NONE;

    public long baseAddress() {
        return baseAddress;
    }

    public GuestMethod byId(int id) {
        GuestMethod method = byId[id];
        return method != null ? method : remember(id, saved.methodById(id));
    }

    private synchronized GuestMethod remember(int id, @Nullable GuestMethod method) {
        GuestMethod[] table = byId;
        table[id] = Objects.requireNonNull(method);
        byId = table;
        return method;
    }

    public void useSaved(SavedMetadata metadata) {
        saved = metadata;
    }

    public synchronized int nextId() {
        return nextId;
    }

    /** Leaves the ids of a boot image's methods to them. */
    public synchronized void reserveIdsBelow(int id) {
        nextId = id;
        byId = new GuestMethod[2 * id];
    }

    /** Joins a method from a boot image to its record, which is there already. Natives are bound anew. */
    public void adopt(GuestMethod method, int id) {
        long record = baseAddress + (long) id * RECORD_BYTES;
        long entry = Memory.getLong(record + ENTRY);
        method.code = entry == record + STUB ? new UnlinkedCode(method) : new InterpretedCode(entry);
        method.id = id;
    }

    public long recordOf(GuestMethod method) {
        return baseAddress + (long) method.id() * RECORD_BYTES;
    }

    synchronized int register(GuestMethod method) {
        if (method.id != 0) {
            return method.id;
        }
        int id = freeIds.isEmpty() ? nextId++ : freeIds.pop();
        if (id >= MAX_METHODS) {
            throw new VmFault("More than " + MAX_METHODS + " methods are in use");
        }
        GuestMethod[] table = id < byId.length ? byId : Arrays.copyOf(byId, 2 * id);
        table[id] = method;
        long record = baseAddress + (long) id * RECORD_BYTES;
        Memory.putLong(record + ENTRY, record + STUB);
        Memory.putLong(record + STUB, (long) id << 32 | Ops.CALL_OUT);
        Memory.putLong(record + OVERRIDDEN, 0);
        method.code = new UnlinkedCode(method);
        byId = table;
        method.id = id;
        return id;
    }

    /** Makes later calls run this code. Calls between interpreted methods stay inside the interpreter's loop. */
    public synchronized void install(GuestMethod method, Code code) {
        long record = recordOf(method);
        Memory.UNSAFE.storeFence();
        method.code = code;
        Memory.putLong(
                record + ENTRY,
                code instanceof InterpretedCode ? method.registerCode().address() : record + STUB);
    }

    /** Installs the code unless another thread has replaced what this one saw. */
    public synchronized void replace(GuestMethod method, Code expected, Code code) {
        if (method.code == expected) {
            install(method, code);
        }
    }

    /** Every method that has an id, but of a boot image's only those that were looked up here. */
    public synchronized List<GuestMethod> all() {
        List<GuestMethod> methods = new ArrayList<>();
        for (GuestMethod method : byId) {
            if (method != null) {
                methods.add(method);
            }
        }
        return methods;
    }

    @SuppressWarnings("NullAway") // Nothing looks up a freed id.
    public synchronized void release(GuestMethod method) {
        byId[method.id] = null;
        freeIds.push(method.id);
    }

    @Override
    public void close() {
        Memory.UNSAFE.freeMemory(baseAddress);
    }
}
