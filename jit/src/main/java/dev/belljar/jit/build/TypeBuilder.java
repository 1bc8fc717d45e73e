package dev.belljar.jit.build;

import dev.belljar.jit.graph.Access;
import dev.belljar.jit.graph.Condition;
import dev.belljar.jit.graph.Node;
import dev.belljar.jit.graph.Op;
import dev.belljar.jit.graph.Stamp;
import dev.belljar.jit.runtime.Helpers;
import dev.belljar.vm.classfile.Bytecodes;
import dev.belljar.vm.classfile.Descriptors;
import dev.belljar.vm.heap.Memory;
import dev.belljar.vm.heap.Mirrors;
import dev.belljar.vm.metadata.ClassRecord;
import dev.belljar.vm.metadata.GuestClass;
import org.jspecify.annotations.Nullable;

/** Builds type tests, using what is known of a value and what its profile has seen. */
final class TypeBuilder {
    private final GraphBuilder parts;
    private final Builder builder;

    TypeBuilder(GraphBuilder parts) {
        this.parts = parts;
        this.builder = parts.builder;
    }

    /** What a declaration says of a value. The verifier does not check interfaces, so those say nothing. */
    Stamp declared(GuestClass declarer, String descriptor) {
        GuestClass type = descriptor.length() == 1
                ? null
                : builder.vm.loading().findLoaded(declarer.loader(), Descriptors.classNameOf(descriptor));
        return type == null ? Stamp.ANY : verified(type);
    }

    static Stamp verified(GuestClass type) {
        return type.baseType().isInterface() ? Stamp.ANY : Stamp.of(type, false);
    }

    /** Of an object that is not null. */
    Node shapeOf(Node object) {
        GuestClass exact = builder.stampOf(object).exactType();
        return exact != null ? builder.integer(exact.shape()) : builder.add(builder.graph.node(Op.SHAPE, 'I', object));
    }

    private Node shapeOf(Node object, Node ifNull) {
        return builder.stampOf(object).nonNull()
                ? shapeOf(object)
                : builder.add(builder.graph.node(Op.SHAPE, 'I', object, ifNull));
    }

    /** An unchanging part of a {@link ClassRecord}. */
    Node recordField(char kind, Node shape, int offset) {
        long shapes = builder.vm.heap().collector().shapes().baseAddress();
        if (shape.isConstant()) {
            return builder.constant(kind, Memory.get(kind, shapes + shape.value + offset));
        }
        return builder.load(Access.of(kind, Access.IMMUTABLE), builder.constant('J', shapes), shape, offset);
    }

    /** Of an object that is not null. */
    Node mirrorOf(Node object) {
        Node mirror = recordField('L', shapeOf(object), ClassRecord.MIRROR);
        mirror.stamp = Stamp.exactly(builder.vm.core().mirrorClass());
        return mirror;
    }

    /** The class that a mirror stands for, if it is a constant other than null. */
    @Nullable
    GuestClass constantClass(Node mirror) {
        return mirror.isConstant() && !mirror.is(0) ? Mirrors.classOf(builder.vm, mirror.value) : null;
    }

    /** Of a mirror that is not null. */
    Node shapeOfMirror(Node mirror) {
        if (mirror.isConstant()) {
            return builder.integer(Mirrors.classOf(builder.vm, mirror.value).shape());
        }
        return isMirrorOfObject(mirror)
                ? mirror.input(1)
                : builder.load(
                        Access.of('I', Access.IMMUTABLE),
                        mirror,
                        null,
                        builder.vm.core().mirrorShape().offset());
    }

    private static boolean isMirrorOfObject(Node value) {
        return value.op == Op.LOAD
                && value.value == ClassRecord.MIRROR
                && value.input(0).kind == 'J'
                && value.access().location() == Access.IMMUTABLE;
    }

    /** Compares references. Comparing an object's class with a constant tells its type. */
    Test sameObject(Node left, Node right) {
        Node constant = left.isConstant() ? left : right;
        Node other = constant == left ? right : left;
        if (isMirrorOfObject(other)
                && other.input(1).op == Op.SHAPE
                && constant.isConstant()
                && constant.stamp.type() == builder.vm.core().mirrorClass()) {
            return hasClass(other.input(1).input(0), Mirrors.classOf(builder.vm, constant.value));
        }
        return builder.test(Condition.EQ, left, right);
    }

    /** Of an object that is not null. */
    Test hasClass(Node object, GuestClass type) {
        GuestClass known = builder.stampOf(object).type();
        if (known != null && !type.isSubtypeOf(known)) {
            return builder.settled(false);
        }
        return new Test(Condition.EQ, shapeOf(object), builder.integer(type.shape()), object, Stamp.exactly(type));
    }

    Test isInstance(Node object, GuestClass type) {
        return isOfType(object, type, false);
    }

    private Test isOfType(Node object, GuestClass type, boolean nullPasses) {
        Stamp stamp = builder.stampOf(object);
        GuestClass known = stamp.type();
        if (object.is(0)) {
            return builder.settled(nullPasses);
        }
        if (type == builder.vm.core().object() || (known != null && known.isSubtypeOf(type))) {
            return nullPasses ? builder.settled(true) : builder.isNonNull(object);
        }
        if (stamp.exact() || type.isPrimitive()) {
            return nullPasses ? builder.isNonNull(object).negated() : builder.settled(false);
        }
        Node wanted = builder.integer(type.shape());
        Node shape = shapeOf(object, nullPasses ? wanted : builder.integer(0));
        Node answer = Stamp.isLeaf(type) ? shape : supertype(shape, wanted, builder.integer(type.checkOffset()));
        return new Test(Condition.EQ, answer, wanted, object, Stamp.of(type, !nullPasses));
    }

    /** Tests against a type that is given by its shape, which need not be constant. */
    Test isOfShape(Node object, Node wanted, boolean nullPasses) {
        if (wanted.isConstant()) {
            return isOfType(object, builder.vm.classes().byShape((int) wanted.value), nullPasses);
        }
        return isSubtype(shapeOf(object, nullPasses ? wanted : builder.integer(0)), wanted);
    }

    Test isSubtype(Node shape, Node wanted) {

        return new Test(
                Condition.EQ, supertype(shape, wanted, recordField('I', wanted, ClassRecord.CHECK_OFFSET)), wanted);
    }

    private Node supertype(Node shape, Node wanted, Node checkOffset) {
        return builder.add(builder.graph
                .node(Op.SUPERTYPE, 'I', shape, wanted, checkOffset)
                .with(0, builder.vm.classes()));
    }

    Node instanceOf(Node object, GuestClass type, TypeProfile profile) {
        speculate(object, type, profile);
        return builder.toInt(isInstance(object, type));
    }

    void checkCast(Node object, GuestClass type, TypeProfile profile) {
        speculate(object, type, profile);
        Test passes = isOfType(object, type, true);
        Frame frame = builder.frame();
        if (frame.code.opcode(frame.position) == Bytecodes.INVOKESPECIAL) {
            // A wrong receiver is another error, which the interpreter throws.
            builder.guard(passes);
        } else {
            parts.exceptions.check(passes, Helpers.CLASS_CAST, object, builder.integer(type.shape()));
        }
    }

    /** Bets on what the profile has seen, unless the answer is known anyway. */
    private void speculate(Node object, GuestClass type, TypeProfile profile) {
        Stamp stamp = builder.stampOf(object);
        GuestClass known = stamp.type();
        if (profile.sawNull() || stamp.exact() || object.isConstant() || (known != null && known.isSubtypeOf(type))) {
            return;
        }
        builder.guard(builder.isNonNull(object));
        GuestClass only = profile.onlyType();
        if (only != null) {
            builder.guard(hasClass(object, only));
        }
    }

    /** The check of {@code aastore}, on an array that is not null. */
    void checkStore(Node array, Node value, TypeProfile profile) {
        if (value.is(0) || (value.op == Op.LOAD && value.data == Access.ofElement('L') && value.input(0) == array)) {
            return;
        }
        GuestClass only = profile.onlyType();
        if (only != null && !builder.stampOf(array).exact()) {
            builder.guard(hasClass(array, only));
        }
        parts.exceptions.check(
                isOfShape(value, recordField('I', shapeOf(array), ClassRecord.ELEMENT_SHAPE), true),
                Helpers.ARRAY_STORE,
                value);
    }
}
