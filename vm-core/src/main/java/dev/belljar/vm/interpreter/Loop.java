package dev.belljar.vm.interpreter;

import dev.belljar.gc.ObjectLayout;
import dev.belljar.vm.classfile.Bytecodes;
import dev.belljar.vm.code.Env;
import dev.belljar.vm.code.FastPaths;
import dev.belljar.vm.code.MethodCompiler;
import dev.belljar.vm.code.Ops;
import dev.belljar.vm.metadata.ClassRecord;
import dev.belljar.vm.metadata.MethodTable;
import jdk.internal.misc.Unsafe;

/**
 * The interpreter's inner loop. It runs the common case of each instruction, and calls and returns between interpreted
 * methods, without calling out. Anything else stops it, with nothing changed, for {@link Interpreter} to deal with.
 *
 * <p>The host compiles no method over 8,000 bytes and stops inlining at the same total. Hence the bare calls of Unsafe,
 * and the tails that the cases share.
 */
final class Loop {
    private static final int DATA = ObjectLayout.ARRAY_DATA_OFFSET;
    private static final int MISSES_BEFORE_AGEING = 32;
    private static final Unsafe UNSAFE = Unsafe.getUnsafe();

    private Loop() {}

    /**
     * Returns true when a frame whose caller is not interpreted has returned, with the value in {@link Env#RESULT}.
     * Otherwise {@link Env#FRAME} and {@link Env#PC} say where it stopped.
     */
    @SuppressWarnings({"IntLongMath", "NarrowCalculation"}) // The guest's int arithmetic is meant to wrap.
    static boolean run(long env, long fp, long pc) {
        Unsafe u = UNSAFE;
        stop:
        while (true) {
            long a = fp + ((long) u.getChar(null, pc + 2) << 3);
            long b = fp + ((long) u.getChar(null, pc + 4) << 3);
            long c = fp + ((long) u.getChar(null, pc + 6) << 3);
            long value;
            long object;
            int index;
            // One addition serves every case, or the host would hoist each of them above the dispatch.
            long step = 8;
            next:
            {
                taken:
                {
                    notTaken:
                    {
                        enter:
                        {
                            call:
                            {
                                loop:
                                {
                                    switch (u.getChar(null, pc)) {
                                        case Ops.MOVE -> value = u.getLong(null, b);
                                        case Ops.CONST_32 -> value = u.getInt(null, pc + Ops.IMMEDIATE);
                                        case Ops.CONST_64 -> {
                                            value = u.getLong(null, pc + Ops.SECOND_WORD);
                                            step = 16;
                                        }
                                        case Ops.IADD_CONST -> value = u.getInt(null, b) + u.getShort(null, pc + 6);
                                        case Ops.IMUL_CONST -> value = u.getInt(null, b) * u.getShort(null, pc + 6);
                                        case Ops.IAND_CONST -> value = u.getInt(null, b) & u.getShort(null, pc + 6);
                                        case Ops.ISHL_CONST -> value = u.getInt(null, b) << u.getShort(null, pc + 6);
                                        case Ops.ISHR_CONST -> value = u.getInt(null, b) >> u.getShort(null, pc + 6);
                                        case Ops.IUSHR_CONST -> value = u.getInt(null, b) >>> u.getShort(null, pc + 6);
                                        case Bytecodes.IADD -> value = u.getInt(null, b) + u.getInt(null, c);
                                        case Bytecodes.ISUB -> value = u.getInt(null, b) - u.getInt(null, c);
                                        case Bytecodes.IMUL -> value = u.getInt(null, b) * u.getInt(null, c);
                                        case Bytecodes.IDIV -> {
                                            if (u.getInt(null, c) == 0) {
                                                break stop;
                                            }
                                            value = u.getInt(null, b) / u.getInt(null, c);
                                        }
                                        case Bytecodes.IREM -> {
                                            if (u.getInt(null, c) == 0) {
                                                break stop;
                                            }
                                            value = u.getInt(null, b) % u.getInt(null, c);
                                        }
                                        case Bytecodes.INEG -> value = -u.getInt(null, b);
                                        case Bytecodes.ISHL -> value = u.getInt(null, b) << u.getInt(null, c);
                                        case Bytecodes.ISHR -> value = u.getInt(null, b) >> u.getInt(null, c);
                                        case Bytecodes.IUSHR -> value = u.getInt(null, b) >>> u.getInt(null, c);
                                        case Bytecodes.IAND -> value = u.getInt(null, b) & u.getInt(null, c);
                                        case Bytecodes.IOR -> value = u.getInt(null, b) | u.getInt(null, c);
                                        case Bytecodes.IXOR -> value = u.getInt(null, b) ^ u.getInt(null, c);
                                        case Bytecodes.LADD -> value = u.getLong(null, b) + u.getLong(null, c);
                                        case Bytecodes.LSUB -> value = u.getLong(null, b) - u.getLong(null, c);
                                        case Bytecodes.LMUL -> value = u.getLong(null, b) * u.getLong(null, c);
                                        case Bytecodes.LDIV -> {
                                            if (u.getLong(null, c) == 0) {
                                                break stop;
                                            }
                                            value = u.getLong(null, b) / u.getLong(null, c);
                                        }
                                        case Bytecodes.LREM -> {
                                            if (u.getLong(null, c) == 0) {
                                                break stop;
                                            }
                                            value = u.getLong(null, b) % u.getLong(null, c);
                                        }
                                        case Bytecodes.LNEG -> value = -u.getLong(null, b);
                                        case Bytecodes.LSHL -> value = u.getLong(null, b) << u.getInt(null, c);
                                        case Bytecodes.LSHR -> value = u.getLong(null, b) >> u.getInt(null, c);
                                        case Bytecodes.LUSHR -> value = u.getLong(null, b) >>> u.getInt(null, c);
                                        case Bytecodes.LAND -> value = u.getLong(null, b) & u.getLong(null, c);
                                        case Bytecodes.LOR -> value = u.getLong(null, b) | u.getLong(null, c);
                                        case Bytecodes.LXOR -> value = u.getLong(null, b) ^ u.getLong(null, c);
                                        case Bytecodes.FADD ->
                                            value = Float.floatToRawIntBits(u.getFloat(null, b) + u.getFloat(null, c));
                                        case Bytecodes.FSUB ->
                                            value = Float.floatToRawIntBits(u.getFloat(null, b) - u.getFloat(null, c));
                                        case Bytecodes.FMUL ->
                                            value = Float.floatToRawIntBits(u.getFloat(null, b) * u.getFloat(null, c));
                                        case Bytecodes.FDIV ->
                                            value = Float.floatToRawIntBits(u.getFloat(null, b) / u.getFloat(null, c));
                                        case Bytecodes.FNEG -> value = Float.floatToRawIntBits(-u.getFloat(null, b));
                                        case Bytecodes.DADD -> {
                                            u.putDouble(null, a, u.getDouble(null, b) + u.getDouble(null, c));
                                            break next;
                                        }
                                        case Bytecodes.DSUB -> {
                                            u.putDouble(null, a, u.getDouble(null, b) - u.getDouble(null, c));
                                            break next;
                                        }
                                        case Bytecodes.DMUL -> {
                                            u.putDouble(null, a, u.getDouble(null, b) * u.getDouble(null, c));
                                            break next;
                                        }
                                        case Bytecodes.DDIV -> {
                                            u.putDouble(null, a, u.getDouble(null, b) / u.getDouble(null, c));
                                            break next;
                                        }
                                        case Bytecodes.DNEG -> {
                                            u.putDouble(null, a, -u.getDouble(null, b));
                                            break next;
                                        }
                                        case Bytecodes.I2L, Bytecodes.L2I -> value = u.getInt(null, b);
                                        case Bytecodes.I2F ->
                                            value = Float.floatToRawIntBits((float) u.getInt(null, b));
                                        case Bytecodes.I2D -> {
                                            u.putDouble(null, a, (double) u.getInt(null, b));
                                            break next;
                                        }
                                        case Bytecodes.L2F ->
                                            value = Float.floatToRawIntBits((float) u.getLong(null, b));
                                        case Bytecodes.L2D -> {
                                            u.putDouble(null, a, (double) u.getLong(null, b));
                                            break next;
                                        }
                                        case Bytecodes.F2I -> value = (int) u.getFloat(null, b);
                                        case Bytecodes.F2L -> value = (long) u.getFloat(null, b);
                                        case Bytecodes.F2D -> {
                                            u.putDouble(null, a, (double) u.getFloat(null, b));
                                            break next;
                                        }
                                        case Bytecodes.D2I -> value = (int) u.getDouble(null, b);
                                        case Bytecodes.D2L -> value = (long) u.getDouble(null, b);
                                        case Bytecodes.D2F ->
                                            value = Float.floatToRawIntBits((float) u.getDouble(null, b));
                                        case Bytecodes.I2B -> value = (byte) u.getInt(null, b);
                                        case Bytecodes.I2C -> value = (char) u.getInt(null, b);
                                        case Bytecodes.I2S -> value = (short) u.getInt(null, b);
                                        case Bytecodes.LCMP ->
                                            value = Long.compare(u.getLong(null, b), u.getLong(null, c));
                                        case Bytecodes.FCMPL ->
                                            value = FastPaths.compareLow(u.getFloat(null, b), u.getFloat(null, c));
                                        case Bytecodes.FCMPG ->
                                            value = -FastPaths.compareLow(u.getFloat(null, c), u.getFloat(null, b));
                                        case Bytecodes.DCMPL ->
                                            value = FastPaths.compareLow(u.getDouble(null, b), u.getDouble(null, c));
                                        case Bytecodes.DCMPG ->
                                            value = -FastPaths.compareLow(u.getDouble(null, c), u.getDouble(null, b));
                                        case Ops.GET_BYTE -> {
                                            if ((object = u.getLong(null, b)) == 0) {
                                                break stop;
                                            }
                                            value = u.getByte(null, object + u.getChar(null, pc + 6));
                                        }
                                        case Ops.GET_CHAR -> {
                                            if ((object = u.getLong(null, b)) == 0) {
                                                break stop;
                                            }
                                            value = u.getChar(null, object + u.getChar(null, pc + 6));
                                        }
                                        case Ops.GET_SHORT -> {
                                            if ((object = u.getLong(null, b)) == 0) {
                                                break stop;
                                            }
                                            value = u.getShort(null, object + u.getChar(null, pc + 6));
                                        }
                                        case Ops.GET_32 -> {
                                            if ((object = u.getLong(null, b)) == 0) {
                                                break stop;
                                            }
                                            value = u.getInt(null, object + u.getChar(null, pc + 6));
                                        }
                                        case Ops.GET_64 -> {
                                            if ((object = u.getLong(null, b)) == 0) {
                                                break stop;
                                            }
                                            value = u.getLong(null, object + u.getChar(null, pc + 6));
                                        }
                                        case Ops.PUT_BOOLEAN -> {
                                            if ((object = u.getLong(null, b)) == 0) {
                                                break stop;
                                            }
                                            u.putByte(null, object + u.getChar(null, pc + 6), (byte)
                                                    (u.getInt(null, a) & 1));
                                            break next;
                                        }
                                        case Ops.PUT_8 -> {
                                            if ((object = u.getLong(null, b)) == 0) {
                                                break stop;
                                            }
                                            u.putByte(null, object + u.getChar(null, pc + 6), u.getByte(null, a));
                                            break next;
                                        }
                                        case Ops.PUT_16 -> {
                                            if ((object = u.getLong(null, b)) == 0) {
                                                break stop;
                                            }
                                            u.putShort(null, object + u.getChar(null, pc + 6), u.getShort(null, a));
                                            break next;
                                        }
                                        case Ops.PUT_32 -> {
                                            if ((object = u.getLong(null, b)) == 0) {
                                                break stop;
                                            }
                                            u.putInt(null, object + u.getChar(null, pc + 6), u.getInt(null, a));
                                            break next;
                                        }
                                        case Ops.PUT_64 -> {
                                            if ((object = u.getLong(null, b)) == 0) {
                                                break stop;
                                            }
                                            u.putLong(null, object + u.getChar(null, pc + 6), u.getLong(null, a));
                                            break next;
                                        }
                                        case Ops.PUT_REFERENCE -> {
                                            if ((object = u.getLong(null, b)) == 0) {
                                                break stop;
                                            }
                                            FastPaths.storeReference(
                                                    env, object, object + u.getChar(null, pc + 6), u.getLong(null, a));
                                            break next;
                                        }
                                        case Bytecodes.BALOAD -> {
                                            if (!FastPaths.hasElement(
                                                    object = u.getLong(null, b), index = u.getInt(null, c))) {
                                                break stop;
                                            }
                                            value = u.getByte(null, object + DATA + index);
                                        }
                                        case Bytecodes.CALOAD -> {
                                            if (!FastPaths.hasElement(
                                                    object = u.getLong(null, b), index = u.getInt(null, c))) {
                                                break stop;
                                            }
                                            value = u.getChar(null, object + DATA + ((long) index << 1));
                                        }
                                        case Bytecodes.SALOAD -> {
                                            if (!FastPaths.hasElement(
                                                    object = u.getLong(null, b), index = u.getInt(null, c))) {
                                                break stop;
                                            }
                                            value = u.getShort(null, object + DATA + ((long) index << 1));
                                        }
                                        case Bytecodes.IALOAD, Bytecodes.FALOAD -> {
                                            if (!FastPaths.hasElement(
                                                    object = u.getLong(null, b), index = u.getInt(null, c))) {
                                                break stop;
                                            }
                                            value = u.getInt(null, object + DATA + ((long) index << 2));
                                        }
                                        case Bytecodes.LALOAD, Bytecodes.DALOAD, Bytecodes.AALOAD -> {
                                            if (!FastPaths.hasElement(
                                                    object = u.getLong(null, b), index = u.getInt(null, c))) {
                                                break stop;
                                            }
                                            value = u.getLong(null, object + DATA + ((long) index << 3));
                                        }
                                        case Bytecodes.BASTORE -> {
                                            if (!FastPaths.hasElement(
                                                    object = u.getLong(null, b), index = u.getInt(null, c))) {
                                                break stop;
                                            }
                                            u.putByte(null, object + DATA + index, (byte) (u.getInt(null, a)
                                                    & u.getByte(
                                                            null,
                                                            FastPaths.recordOf(env, object) + ClassRecord.BYTE_MASK)));
                                            break next;
                                        }
                                        case Bytecodes.CASTORE, Bytecodes.SASTORE -> {
                                            if (!FastPaths.hasElement(
                                                    object = u.getLong(null, b), index = u.getInt(null, c))) {
                                                break stop;
                                            }
                                            u.putShort(null, object + DATA + ((long) index << 1), u.getShort(null, a));
                                            break next;
                                        }
                                        case Bytecodes.IASTORE, Bytecodes.FASTORE -> {
                                            if (!FastPaths.hasElement(
                                                    object = u.getLong(null, b), index = u.getInt(null, c))) {
                                                break stop;
                                            }
                                            u.putInt(null, object + DATA + ((long) index << 2), u.getInt(null, a));
                                            break next;
                                        }
                                        case Bytecodes.LASTORE, Bytecodes.DASTORE -> {
                                            if (!FastPaths.hasElement(
                                                    object = u.getLong(null, b), index = u.getInt(null, c))) {
                                                break stop;
                                            }
                                            u.putLong(null, object + DATA + ((long) index << 3), u.getLong(null, a));
                                            break next;
                                        }
                                        case Bytecodes.AASTORE -> {
                                            if (!FastPaths.hasElement(
                                                            object = u.getLong(null, b), index = u.getInt(null, c))
                                                    || !FastPaths.isKnownStorable(
                                                            env, object, value = u.getLong(null, a))) {
                                                break stop;
                                            }
                                            FastPaths.storeReference(
                                                    env, object, object + DATA + ((long) index << 3), value);
                                            break next;
                                        }
                                        case Ops.IF_EQ -> {
                                            if (u.getInt(null, a) == u.getInt(null, b)) {
                                                break taken;
                                            }
                                            break notTaken;
                                        }
                                        case Ops.IF_NE -> {
                                            if (u.getInt(null, a) != u.getInt(null, b)) {
                                                break taken;
                                            }
                                            break notTaken;
                                        }
                                        case Ops.IF_LT -> {
                                            if (u.getInt(null, a) < u.getInt(null, b)) {
                                                break taken;
                                            }
                                            break notTaken;
                                        }
                                        case Ops.IF_GE -> {
                                            if (u.getInt(null, a) >= u.getInt(null, b)) {
                                                break taken;
                                            }
                                            break notTaken;
                                        }
                                        case Ops.IF_GT -> {
                                            if (u.getInt(null, a) > u.getInt(null, b)) {
                                                break taken;
                                            }
                                            break notTaken;
                                        }
                                        case Ops.IF_LE -> {
                                            if (u.getInt(null, a) <= u.getInt(null, b)) {
                                                break taken;
                                            }
                                            break notTaken;
                                        }
                                        case Ops.IF_EQ_CONST -> {
                                            if (u.getInt(null, a) == u.getShort(null, pc + 6)) {
                                                break taken;
                                            }
                                            break notTaken;
                                        }
                                        case Ops.IF_NE_CONST -> {
                                            if (u.getInt(null, a) != u.getShort(null, pc + 6)) {
                                                break taken;
                                            }
                                            break notTaken;
                                        }
                                        case Ops.IF_LT_CONST -> {
                                            if (u.getInt(null, a) < u.getShort(null, pc + 6)) {
                                                break taken;
                                            }
                                            break notTaken;
                                        }
                                        case Ops.IF_GE_CONST -> {
                                            if (u.getInt(null, a) >= u.getShort(null, pc + 6)) {
                                                break taken;
                                            }
                                            break notTaken;
                                        }
                                        case Ops.IF_GT_CONST -> {
                                            if (u.getInt(null, a) > u.getShort(null, pc + 6)) {
                                                break taken;
                                            }
                                            break notTaken;
                                        }
                                        case Ops.IF_LE_CONST -> {
                                            if (u.getInt(null, a) <= u.getShort(null, pc + 6)) {
                                                break taken;
                                            }
                                            break notTaken;
                                        }
                                        case Ops.IF_SAME -> {
                                            if (u.getLong(null, a) == u.getLong(null, b)) {
                                                break taken;
                                            }
                                            break notTaken;
                                        }
                                        case Ops.IF_NOT_SAME -> {
                                            if (u.getLong(null, a) != u.getLong(null, b)) {
                                                break taken;
                                            }
                                            break notTaken;
                                        }
                                        case Ops.IF_NULL -> {
                                            if (u.getLong(null, a) == 0) {
                                                break taken;
                                            }
                                            break notTaken;
                                        }
                                        case Ops.IF_NOT_NULL -> {
                                            if (u.getLong(null, a) != 0) {
                                                break taken;
                                            }
                                            break notTaken;
                                        }
                                        case Ops.GOTO -> {
                                            step = u.getInt(null, pc + Ops.IMMEDIATE);
                                            break next;
                                        }
                                        case Ops.STEP_AND_LOOP -> {
                                            u.putLong(null, a, u.getInt(null, b) + u.getShort(null, pc + 6));
                                            pc += 8;
                                            break loop;
                                        }
                                        case Ops.LOOP -> {
                                            break loop;
                                        }
                                        case Ops.FUEL -> {
                                            value = u.getLong(null, env + Env.FUEL)
                                                    - u.getInt(null, pc + Ops.IMMEDIATE);
                                            if (value < 0 && a != fp) {
                                                break stop;
                                            }
                                            u.putLong(null, env + Env.FUEL, value);
                                            break next;
                                        }
                                        case Ops.TABLE_SWITCH, Ops.LOOKUP_SWITCH -> {
                                            step = switchOffset(pc, u.getInt(null, a));
                                            break next;
                                        }
                                        case Ops.ENTER -> {
                                            break enter;
                                        }
                                        case Ops.RETURN, Ops.RETURN_VOID -> {
                                            value = u.getLong(null, a);
                                            pc = u.getLong(null, fp - 8);
                                            if (pc < 0) {
                                                u.putLong(null, env + Env.RESULT, value);
                                                return true;
                                            }
                                            fp -= u.getInt(null, pc + Ops.CALL_FRAME_BYTES);
                                            u.putLong(null, fp + ((long) u.getChar(null, pc + 2) << 3), value);
                                            step = u.getChar(null, pc + 6);
                                            break next;
                                        }
                                        case Ops.CALL_STATIC -> {
                                            index = u.getInt(null, pc + Ops.CALL_METHOD);
                                            break call;
                                        }
                                        case Ops.CALL_DIRECT -> {
                                            if (u.getLong(
                                                            null,
                                                            fp + ((long) u.getChar(null, pc + Ops.CALL_ARGUMENTS) << 3))
                                                    == 0) {
                                                break stop;
                                            }
                                            index = u.getInt(null, pc + Ops.CALL_METHOD);
                                            break call;
                                        }
                                        case Ops.CALL_VIRTUAL -> {
                                            object = u.getLong(
                                                    null, fp + ((long) u.getChar(null, pc + Ops.CALL_ARGUMENTS) << 3));
                                            if (object == 0
                                                    || (index = FastPaths.dispatch(
                                                                    FastPaths.recordOf(env, object),
                                                                    u.getInt(null, pc + Ops.CALL_METHOD)))
                                                            == 0) {
                                                break stop;
                                            }
                                            break call;
                                        }
                                        case Ops.NEW -> {
                                            index = u.getInt(null, pc + Ops.DETAIL);
                                            if (index == 0 || (value = FastPaths.tryAllocate(env, index)) == 0) {
                                                break stop;
                                            }
                                            step = 16;
                                            u.putInt(null, value, u.getInt(null, pc + Ops.SECOND_WORD));
                                            u.storeStoreFence();
                                        }
                                        case Ops.NEW_ARRAY -> {
                                            index = u.getInt(null, b);
                                            value = FastPaths.arrayBytes(index, u.getInt(null, pc + Ops.DETAIL));
                                            if (value > ObjectLayout.MAX_INLINE_BYTES
                                                    || (value = FastPaths.tryAllocate(env, value)) == 0) {
                                                break stop;
                                            }
                                            step = 16;
                                            FastPaths.formatArray(value, u.getInt(null, pc + Ops.SECOND_WORD), index);
                                        }
                                        case Ops.CHECK_CAST -> {
                                            object = u.getLong(null, b);
                                            if (object != 0
                                                    && u.getInt(
                                                                    null,
                                                                    FastPaths.recordOf(env, object)
                                                                            + u.getInt(null, pc + Ops.DETAIL))
                                                            != u.getInt(null, pc + Ops.SECOND_WORD)) {
                                                break stop;
                                            }
                                            step = 16;
                                            break next;
                                        }
                                        case Ops.INSTANCE_OF -> {
                                            object = u.getLong(null, b);
                                            value = 0;
                                            if (object != 0) {
                                                index = u.getInt(
                                                        null,
                                                        FastPaths.recordOf(env, object)
                                                                + u.getInt(null, pc + Ops.DETAIL));
                                                if (index == u.getInt(null, pc + Ops.SECOND_WORD)) {
                                                    value = 1;
                                                } else if (u.getInt(null, pc + Ops.DETAIL) >= ClassRecord.CACHE
                                                        && -index != u.getInt(null, pc + Ops.SECOND_WORD)) {
                                                    break stop;
                                                }
                                            }
                                            step = 16;
                                        }
                                        case Ops.ARRAY_LENGTH -> {
                                            if ((object = u.getLong(null, b)) == 0) {
                                                break stop;
                                            }
                                            value = u.getInt(null, object + ObjectLayout.ARRAY_LENGTH_OFFSET);
                                        }
                                        case Ops.CHECK_FINALIZER -> {
                                            if (u.getByte(
                                                            null,
                                                            FastPaths.recordOf(env, u.getLong(null, b))
                                                                    + ClassRecord.HAS_FINALIZER)
                                                    != 0) {
                                                break stop;
                                            }
                                            break next;
                                        }
                                        case Ops.MONITOR_ENTER -> {
                                            if ((object = u.getLong(null, b)) == 0 || !FastPaths.tryLock(env, object)) {
                                                break stop;
                                            }
                                            break next;
                                        }
                                        case Ops.MONITOR_EXIT -> {
                                            if ((object = u.getLong(null, b)) == 0
                                                    || !FastPaths.tryUnlock(env, object)) {
                                                break stop;
                                            }
                                            break next;
                                        }
                                        case Ops.PROFILE -> {
                                            profile(pc, u.getLong(null, a));
                                            step = Ops.PROFILE_BYTES;
                                            break next;
                                        }
                                        default -> {
                                            break stop;
                                        }
                                    }
                                    u.putLong(null, a, value);
                                    break next;
                                }
                                index = u.getInt(null, pc + Ops.COUNTER) + 1;
                                u.putInt(null, pc + Ops.COUNTER, index);
                                if ((index & (MethodCompiler.ITERATIONS_PER_REPORT - 1)) == 0
                                        || fp > u.getLong(null, env + Env.LIMIT)) {
                                    break stop;
                                }
                                pc += u.getInt(null, pc + Ops.IMMEDIATE);
                                if (u.getChar(null, pc) == Ops.IF_GE
                                        && u.getInt(null, fp + ((long) u.getChar(null, pc + 2) << 3))
                                                < u.getInt(null, fp + ((long) u.getChar(null, pc + 4) << 3))) {
                                    // The head of a typical counted loop needs no dispatch of its own.
                                    break notTaken;
                                }
                                continue;
                            }
                            fp = pushArguments(fp, pc);
                            pc = u.getLong(
                                    null, u.getLong(null, env + Env.METHODS) + (long) index * MethodTable.RECORD_BYTES);
                            if (u.getChar(null, pc) != Ops.ENTER) {
                                break stop;
                            }
                        }
                        index = u.getInt(null, pc + Ops.COUNTER) + 1;
                        u.putInt(null, pc + Ops.COUNTER, index);
                        if ((index & (MethodCompiler.CALLS_PER_REPORT - 1)) == 0
                                || fp + u.getInt(null, pc + Ops.IMMEDIATE) > u.getLong(null, env + Env.LIMIT)) {
                            break stop;
                        }
                        step = 16;
                        break next;
                    }
                    u.putByte(null, pc + Ops.BRANCH_NOT_TAKEN, (byte) 1);
                    step = 16;
                    break next;
                }
                u.putByte(null, pc + Ops.BRANCH_TAKEN, (byte) 1);
                step = u.getInt(null, pc + Ops.BRANCH_OFFSET);
            }
            pc += step;
        }
        u.putLong(null, env + Env.FRAME, fp);
        u.putLong(null, env + Env.PC, pc);
        return false;
    }

    /** Suspends the frame at a call, and returns the start of the callee's. */
    static long pushArguments(long fp, long pc) {
        Unsafe u = UNSAFE;
        long sp = fp + u.getInt(null, pc + Ops.CALL_FRAME_BYTES);
        u.putInt(null, pc + Ops.CALL_COUNTER, u.getInt(null, pc + Ops.CALL_COUNTER) + 1);
        u.putLong(null, sp - 8, pc);
        // Stepping by an address keeps the host from unrolling a loop that runs two or three times.
        long from = pc + Ops.CALL_ARGUMENTS;
        for (long to = sp, end = sp + ((long) u.getChar(null, pc + 4) << 3); to != end; to += 8, from += 2) {
            u.putLong(null, to, u.getLong(null, fp + ((long) u.getChar(null, from) << 3)));
        }
        return sp;
    }

    private static int switchOffset(long pc, int key) {
        Unsafe u = UNSAFE;
        long first = pc + 16;
        long entry = first - 8;
        long high = u.getInt(null, pc + Ops.IMMEDIATE) - 1L;
        if (u.getChar(null, pc) == Ops.TABLE_SWITCH) {
            long index = (long) key - u.getInt(null, first);
            entry = index >= 0 && index <= high ? first + 8 * index : entry;
        } else {
            for (long low = 0; low <= high; ) {
                long middle = (low + high) >>> 1;
                int found = u.getInt(null, first + 8 * middle);
                if (found == key) {
                    entry = first + 8 * middle;
                    break;
                }
                low = found < key ? middle + 1 : low;
                high = found < key ? high : middle - 1;
            }
        }
        int offset = u.getInt(null, entry + 4);
        u.putInt(null, entry + 4, offset | Ops.CASE_TAKEN);
        return offset & ~Ops.CASE_TAKEN;
    }

    private static void profile(long pc, long object) {
        Unsafe u = UNSAFE;
        int shape = object == 0 ? Ops.NULL_SHAPE : FastPaths.shapeOf(object);
        long row = pc + 8;
        for (int held; (held = u.getInt(null, row)) != shape; ) {
            if (held == 0) {
                u.putInt(null, row, shape);
                break;
            }
            if ((row += 8) == pc + Ops.PROFILE_BYTES) {
                row = pc;
                if (u.getInt(null, pc + Ops.IMMEDIATE) >= MISSES_BEFORE_AGEING) {
                    age(pc);
                }
                break;
            }
        }
        u.putInt(null, row + 4, u.getInt(null, row + 4) + 1);
    }

    /** Halves a crowded profile's counts, so that classes met early give way to those that are frequent now. */
    private static void age(long pc) {
        Unsafe u = UNSAFE;
        for (long row = pc; row != pc + Ops.PROFILE_BYTES; row += 8) {
            int count = u.getInt(null, row + 4) >>> 1;
            u.putInt(null, row + 4, count);
            if (count == 0 && row != pc) {
                u.putInt(null, row, 0);
            }
        }
    }
}
