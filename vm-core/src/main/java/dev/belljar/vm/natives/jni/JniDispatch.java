package dev.belljar.vm.natives.jni;

import dev.belljar.vm.heap.GuestArrays;
import dev.belljar.vm.heap.GuestStrings;
import dev.belljar.vm.natives.foreign.Places;

/** Hands each JNI function's registers to the method that implements it. */
final class JniDispatch {
    private JniDispatch() {}

    /** Returns the result register. */
    static long run(
            JniEnv env, JniFunction function, char kind, CallArguments.Form form, double[] vectors, long[] words) {
        long a = words[1];
        long b = words[2];
        long c = words[3];
        long d = words[4];
        return switch (function) {
            case GetVersion -> InvocationInterface.LATEST_VERSION;
            case GetJavaVM -> JniObjects.javaVm(env, a);

            case DefineClass -> JniClasses.define(env, a, b, c, (int) d);
            case FindClass -> JniClasses.find(env, a);
            case GetSuperclass -> JniClasses.superclass(env, a);
            case IsAssignableFrom -> env.type(a).isSubtypeOf(env.type(b)) ? 1 : 0;
            case GetModule -> JniClasses.module(env, a);
            case RegisterNatives -> JniClasses.registerNatives(env, a, b, (int) c);
            case UnregisterNatives -> JniClasses.unregisterNatives(env, a);

            case GetMethodID -> JniMethods.find(env, a, b, c, false);
            case GetStaticMethodID -> JniMethods.find(env, a, b, c, true);
            case FromReflectedMethod -> JniMethods.fromReflected(env, a);
            case ToReflectedMethod -> JniMethods.toReflected(env, b);
            case NewObject -> JniMethods.construct(env, a, b, new CallArguments(form, vectors, words, 3));
            case Call_Method -> JniMethods.call(env, kind, a, b, true, new CallArguments(form, vectors, words, 3));
            case CallNonvirtual_Method ->
                JniMethods.call(env, kind, a, c, false, new CallArguments(form, vectors, words, 4));
            case CallStatic_Method -> JniMethods.callStatic(env, kind, b, new CallArguments(form, vectors, words, 3));

            case GetFieldID -> JniFields.find(env, a, b, c, false);
            case GetStaticFieldID -> JniFields.find(env, a, b, c, true);
            case FromReflectedField -> JniFields.fromReflected(env, a);
            case ToReflectedField -> JniFields.toReflected(env, b);
            case Get_Field -> JniFields.get(env, kind, a, b, false);
            case GetStatic_Field -> JniFields.get(env, kind, a, b, true);
            case Set_Field, SetStatic_Field ->
                JniFields.set(
                        env,
                        kind,
                        a,
                        b,
                        Places.isFloating(kind) ? Double.doubleToRawLongBits(vectors[0]) : c,
                        function == JniFunction.SetStatic_Field);

            case Throw -> JniExceptions.raise(env, a);
            case ThrowNew -> JniExceptions.raiseNew(env, a, b);
            case ExceptionOccurred -> env.local(env.pending);
            case ExceptionCheck -> env.pending == 0 ? 0 : 1;
            case ExceptionDescribe -> JniExceptions.describe(env);
            case ExceptionClear -> JniExceptions.clear(env);
            case FatalError -> throw new Misuse(String.valueOf(JniStrings.decodeOrNull(a)));

            case NewLocalRef -> env.local(env.object(a));
            case DeleteLocalRef -> JniReferences.deleteLocal(env, a);
            case NewGlobalRef -> JniReferences.newGlobal(env, HandleTable.GLOBAL, a);
            case DeleteGlobalRef -> JniReferences.deleteGlobal(env, HandleTable.GLOBAL, a);
            case NewWeakGlobalRef -> JniReferences.newGlobal(env, HandleTable.WEAK, a);
            case DeleteWeakGlobalRef -> JniReferences.deleteGlobal(env, HandleTable.WEAK, a);
            case EnsureLocalCapacity -> JniReferences.ensureCapacity((int) a);
            case PushLocalFrame -> JniReferences.pushFrame(env, (int) a);
            case PopLocalFrame -> JniReferences.popFrame(env, a);
            case GetObjectRefType -> JniReferences.kindOf(env, a);
            case IsSameObject -> env.object(a) == env.object(b) ? 1 : 0;

            case AllocObject -> env.local(JniObjects.allocate(env, env.type(a)));
            case GetObjectClass -> JniObjects.classOf(env, a);
            case IsInstanceOf -> JniObjects.isInstance(env, a, b) ? 1 : 0;
            case IsVirtualThread -> JniObjects.isVirtualThread(env, a) ? 1 : 0;
            case MonitorEnter -> JniObjects.monitor(env, a, true);
            case MonitorExit -> JniObjects.monitor(env, a, false);
            case NewDirectByteBuffer -> JniObjects.newDirectBuffer(env, a, b);
            case GetDirectBufferAddress -> JniObjects.directBufferField(env, a, "address", 0);
            case GetDirectBufferCapacity -> JniObjects.directBufferField(env, a, "capacity", -1);

            case NewString -> JniStrings.fromChars(env, a, (int) b);
            case NewStringUTF -> env.local(GuestStrings.toGuestOrNull(env.thread, JniStrings.decodeOrNull(a)));
            case GetStringLength -> JniStrings.length(env, a);
            case GetStringUTFLength -> Math.min(JniStrings.utfLength(env, a), Integer.MAX_VALUE - 1);
            case GetStringUTFLengthAsLong -> JniStrings.utfLength(env, a);
            case GetStringChars -> JniStrings.copyOfChars(env, a, b);
            case GetStringUTFChars -> JniStrings.copyOfUtf(env, a, b);
            case ReleaseStringChars, ReleaseStringUTFChars -> Copies.free(env, b);
            case GetStringRegion -> JniStrings.charRegion(env, a, (int) b, (int) c, d);
            case GetStringUTFRegion -> JniStrings.utfRegion(env, a, (int) b, (int) c, d);
            case GetStringCritical -> JniStrings.critical(env, a, b);
            case ReleaseStringCritical -> JniStrings.releaseCritical(env, a, b);

            case GetArrayLength -> JniArrays.length(env, a);
            case NewObjectArray -> JniArrays.newObjects(env, (int) a, b, c);
            case GetObjectArrayElement -> JniArrays.getObject(env, a, (int) b);
            case SetObjectArrayElement -> JniArrays.setObject(env, a, (int) b, c);
            case New_Array -> env.local(GuestArrays.newPrimitives(env.thread, kind, (int) a));
            case Get_ArrayElements -> JniArrays.copyOfElements(env, kind, a, b);
            case Release_ArrayElements -> JniArrays.releaseElements(env, kind, a, b, (int) c);
            case Get_ArrayRegion -> JniArrays.copyRegion(env, kind, a, (int) b, (int) c, d, false);
            case Set_ArrayRegion -> JniArrays.copyRegion(env, kind, a, (int) b, (int) c, d, true);
            case GetPrimitiveArrayCritical -> JniArrays.critical(env, a, b);
            // Nothing was copied or pinned.
            case ReleasePrimitiveArrayCritical -> 0;
        };
    }
}
