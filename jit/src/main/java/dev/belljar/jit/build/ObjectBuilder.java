package dev.belljar.jit.build;

import dev.belljar.gc.ObjectLayout;
import dev.belljar.jit.graph.Access;
import dev.belljar.jit.graph.Block;
import dev.belljar.jit.graph.Condition;
import dev.belljar.jit.graph.ExitReason;
import dev.belljar.jit.graph.Node;
import dev.belljar.jit.graph.Op;
import dev.belljar.jit.graph.Stamp;
import dev.belljar.jit.runtime.Helpers;
import dev.belljar.vm.classfile.Bytecodes;
import dev.belljar.vm.classfile.Descriptors;
import dev.belljar.vm.heap.GuestArrays;
import dev.belljar.vm.heap.Memory;
import dev.belljar.vm.metadata.ClassRecord;
import dev.belljar.vm.metadata.GuestClass;
import dev.belljar.vm.metadata.GuestField;
import dev.belljar.vm.metadata.GuestMethod;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;

/** Builds allocations and the accesses to fields and arrays. */
final class ObjectBuilder {

    private record Assignment(Block block, Node value) {}

    private final GraphBuilder parts;
    private final Builder builder;
    /** For a constant array that a {@code @Stable} field holds: how many levels of its elements are stable too. */
    private final Map<Node, Integer> stableDimensions = new HashMap<>();
    /** What the fixed fields of new objects were set to. A captured lambda is then known where it is called. */
    private final Map<Node, Map<GuestField, Assignment>> fixedFields = new HashMap<>();

    ObjectBuilder(GraphBuilder parts) {
        this.parts = parts;
        this.builder = parts.builder;
    }

    Node newInstance(GuestClass type) {
        return allocate(builder.graph.node(Op.NEW, 'L'), type);
    }

    Node newArray(GuestClass type, Node length) {
        return allocate(builder.graph.node(Op.NEW_ARRAY, 'L', length), type);
    }

    private Node allocate(Node allocation, GuestClass type) {
        allocation.data = builder.dependencies.add(type);
        allocation.stamp = Stamp.exactly(type);
        builder.addFallible(allocation);
        orderStores();
        return allocation;
    }

    Node newNestedArray(GuestClass type, Node[] lengths) {
        Node list = newArray(
                Objects.requireNonNull(builder.vm.core().primitive('J').arrayClassIfMade()),
                builder.integer(lengths.length));
        for (int i = 0; i < lengths.length; i++) {
            builder.store(
                    Access.ofElement('J'),
                    list,
                    builder.integer(i),
                    ObjectLayout.ARRAY_DATA_OFFSET,
                    builder.arithmetic(Bytecodes.I2L, lengths[i]));
        }
        Node array = parts.exceptions.addCall(builder.graph
                .node(Op.CALL_RUNTIME, 'L', builder.integer(type.shape()), list)
                .with(0, Helpers.NEW_NESTED_ARRAY));
        array.stamp = Stamp.exactly(type);
        return array;
    }

    /** A constructor's final fields must be visible before its object can be. */
    void leaveMethod(GuestMethod method) {
        if (method.isConstructor()) {
            orderStores();
        }
    }

    private void orderStores() {
        if (!Memory.KEEPS_ORDER) {
            builder.callHost(Op.LEAF_CALL, 'V', Helpers.STORE_STORE_FENCE);
        }
    }

    void checkFinalizer(Node object) {
        Test hasNone = builder.test(
                Condition.EQ,
                parts.types.recordField('B', parts.types.shapeOf(object), ClassRecord.HAS_FINALIZER),
                builder.integer(0));
        if (!builder.frame().hasGuessedWrong()) {
            builder.guard(hasNone, ExitReason.WRONG_GUESS);
            return;
        }
        Builder.Arms arms = builder.branch(hasNone);
        Join join = new Join(builder);
        join.addPath(arms.ifTrue(), () -> object);
        join.addPath(arms.ifFalse(), () -> {
            parts.exceptions.addCall(
                    builder.graph.node(Op.CALL_RUNTIME, 'V', object).with(0, Helpers.REGISTER_FINALIZER));
            return object;
        });
        join.finish();
    }

    /**
     * The collector clears a referent, and another thread closes a memory session while this one waits at a poll. So both
     * are read afresh each time.
     */
    static Access accessOf(GuestField field) {
        boolean afresh = switch (field.owner().name()) {
            case "java/lang/ref/Reference" -> field.name().equals("referent");
            case "jdk/internal/foreign/MemorySessionImpl" -> field.name().equals("state");
            default -> false;
        };
        return new Access(field.kind(), afresh ? Access.VM_STATE : field, 0, field.isVolatile());
    }

    Node getField(GuestField field, Node base) {
        parts.exceptions.nonNull(base);
        if (base.isConstant()) {
            boolean stable = field.isStable();
            long value = field.get(base.value);
            if (stable ? value != 0 : ConstantFields.isFixed(field)) {
                return stableConstant(field.kind(), value, stable ? Descriptors.dimensions(field.descriptor()) : 0);
            }
            if (ConstantFields.isCallSiteTarget(field) && parts.bets.callSitesAreSteady()) {
                Node target = builder.constant('L', value);
                builder.guard(
                        builder.test(
                                Condition.EQ,
                                builder.load(Access.of('L', Access.VM_STATE), base, null, field.offset()),
                                target),
                        ExitReason.RETARGETED);
                builder.graph.boundCallSites++;
                return target;
            }
        }
        Assignment assigned = fixedFields.getOrDefault(base, Map.of()).get(field);
        if (assigned != null && assigned.block.dominates(builder.block())) {
            return assigned.value;
        }
        Node value = builder.load(accessOf(field), base, null, field.offset());
        if (field.kind() == 'L') {
            value.stamp = parts.types.declared(field.owner(), field.descriptor());
        }
        return value;
    }

    private Node stableConstant(char kind, long value, int dimensions) {
        Node constant = builder.constant(kind, value);
        if (dimensions > 0) {
            stableDimensions.put(constant, dimensions);
        }
        return constant;
    }

    void putField(GuestField field, Node base, Node value) {
        builder.store(accessOf(field), parts.exceptions.nonNull(base), null, field.offset(), value);
        boolean assignedOnce = field.owner().loader().isBoot() || field.owner().isHidden();
        if (base.op == Op.NEW
                && field.kind() == 'L'
                && field.isFinal()
                && assignedOnce
                && !ConstantFields.isCallSiteTarget(field)) {
            fixedFields.computeIfAbsent(base, _ -> new HashMap<>()).put(field, new Assignment(builder.block(), value));
        }
    }

    /** Of an array that is not null. */
    Node length(Node array) {
        return array.isConstant()
                ? builder.integer(GuestArrays.length(array.value))
                : builder.load(Access.ARRAY_LENGTH, array, null, ObjectLayout.ARRAY_LENGTH_OFFSET);
    }

    private void checkIndex(Node array, Node index) {
        Node length = length(parts.exceptions.nonNull(array));
        parts.exceptions.check(
                builder.test(Condition.BELOW, index, length), Helpers.INDEX_OUT_OF_BOUNDS, index, length);
    }

    Node getElement(char kind, Node array, Node index) {
        checkIndex(array, index);
        Access access = Access.ofElement(kind);
        Integer dimensions = stableDimensions.get(array);
        if (dimensions != null && index.isConstant()) {
            long value =
                    Memory.get(kind, GuestArrays.elementAddress(array.value, (int) index.value, access.indexShift()));
            if (value != 0) {
                return stableConstant(kind, value, dimensions - 1);
            }
        }
        Node element = builder.load(access, array, index, ObjectLayout.ARRAY_DATA_OFFSET);
        GuestClass type = builder.stampOf(array).type();
        if (kind == 'L' && type != null && type.isArray()) {
            // The array's type may hold only here, so the element's must not move with the load.
            builder.learn(element, Stamp.of(type.elementType(), false));
        }
        return element;
    }

    void putElement(char kind, Node array, Node index, Node value) {
        checkIndex(array, index);
        Node stored = value;
        if (kind == 'L') {
            parts.types.checkStore(array, value, builder.frame().profile(builder.dependencies));
        } else if (kind == 'B' && !value.is(0) && !value.is(1)) {
            Node mask = parts.types.recordField('B', parts.types.shapeOf(array), ClassRecord.BYTE_MASK);
            stored = mask.is(-1) ? value : builder.arithmetic(Bytecodes.IAND, value, mask);
        }
        builder.store(Access.ofElement(kind), array, index, ObjectLayout.ARRAY_DATA_OFFSET, stored);
    }
}
