package dev.belljar.jit.runtime;

import dev.belljar.jit.graph.HostMethod;
import dev.belljar.vm.code.FastPaths;
import java.lang.invoke.VarHandle;

/** The host methods that the graph's nodes name. */
public final class Helpers {
    public static final HostMethod NULL_POINTER = HostMethod.of(SlowPaths.class, "nullPointer");
    public static final HostMethod DIVISION_BY_ZERO = HostMethod.of(SlowPaths.class, "divisionByZero");
    public static final HostMethod INDEX_OUT_OF_BOUNDS = HostMethod.of(SlowPaths.class, "indexOutOfBounds");
    public static final HostMethod CLASS_CAST = HostMethod.of(SlowPaths.class, "classCast");
    public static final HostMethod ARRAY_STORE = HostMethod.of(SlowPaths.class, "arrayStore");
    public static final HostMethod NEW_NESTED_ARRAY = HostMethod.of(SlowPaths.class, "newNestedArray");
    public static final HostMethod REGISTER_FINALIZER = HostMethod.of(SlowPaths.class, "registerFinalizer");

    public static final HostMethod TRY_COPY = HostMethod.of(BulkOperations.class, "tryCopy");
    public static final HostMethod TRY_COPY_PRIMITIVES = HostMethod.of(BulkOperations.class, "tryCopyPrimitives");
    public static final HostMethod COPY_MEMORY = HostMethod.of(BulkOperations.class, "copyMemory");
    public static final HostMethod SAME_BYTES = HostMethod.of(BulkOperations.class, "sameBytes");

    public static final HostMethod HASH = HostMethod.of(TextOperations.class, "hash");
    public static final HostMethod COUNT_POSITIVES = HostMethod.of(TextOperations.class, "countPositives");
    public static final HostMethod INDEX_OF = HostMethod.of(TextOperations.class, "indexOf");
    public static final HostMethod INDEX_OF_TEXT = HostMethod.of(TextOperations.class, "indexOfText");
    public static final HostMethod INFLATE = HostMethod.of(TextOperations.class, "inflate");
    public static final HostMethod COMPRESS = HostMethod.of(TextOperations.class, "compress");

    public static final HostMethod MIN = new HostMethod("java/lang/Math", "min", "(II)I");
    public static final HostMethod LONG_MIN = new HostMethod("java/lang/Math", "min", "(JJ)J");
    public static final HostMethod LONG_MAX = new HostMethod("java/lang/Math", "max", "(JJ)J");
    public static final HostMethod WITHIN = HostMethod.of(Inlined.class, "within");
    public static final HostMethod DISPATCH_AT_ONCE = HostMethod.of(FastPaths.class, "dispatchAtOnce");
    public static final HostMethod IDENTITY_HASH = HostMethod.of(Inlined.class, "identityHash");
    public static final HostMethod RANGE_MARGIN = HostMethod.of(Inlined.class, "rangeMargin");
    public static final HostMethod COMPARE_AND_SET_INT = HostMethod.of(Inlined.class, "compareAndSetInt");
    public static final HostMethod COMPARE_AND_SET_LONG = HostMethod.of(Inlined.class, "compareAndSetLong");
    public static final HostMethod COMPARE_AND_EXCHANGE_INT = HostMethod.of(Inlined.class, "compareAndExchangeInt");
    public static final HostMethod COMPARE_AND_EXCHANGE_LONG = HostMethod.of(Inlined.class, "compareAndExchangeLong");
    public static final HostMethod COMPARE_AND_EXCHANGE_REFERENCE =
            HostMethod.of(Inlined.class, "compareAndExchangeReference");
    public static final HostMethod GET_AND_ADD_INT = HostMethod.of(Inlined.class, "getAndAddInt");
    public static final HostMethod GET_AND_ADD_LONG = HostMethod.of(Inlined.class, "getAndAddLong");

    public static final HostMethod FULL_FENCE = HostMethod.of(VarHandle.class, "fullFence");
    public static final HostMethod LOAD_FENCE = HostMethod.of(VarHandle.class, "acquireFence");
    public static final HostMethod STORE_FENCE = HostMethod.of(VarHandle.class, "releaseFence");
    public static final HostMethod STORE_STORE_FENCE = HostMethod.of(VarHandle.class, "storeStoreFence");

    private Helpers() {}
}
