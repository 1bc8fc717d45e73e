package dev.belljar.vm.natives.jni;

/**
 * The functions of a {@code JNIEnv}, in the order of its table and under the names that C knows. One with an underscore
 * stands for a run of them, with a type in that place.
 */
enum JniFunction {
    GetVersion,
    DefineClass,
    FindClass,
    FromReflectedMethod,
    FromReflectedField,
    ToReflectedMethod,
    GetSuperclass,
    IsAssignableFrom,
    ToReflectedField,
    Throw,
    ThrowNew,
    ExceptionOccurred,
    ExceptionDescribe,
    ExceptionClear,
    FatalError,
    PushLocalFrame,
    PopLocalFrame,
    NewGlobalRef,
    DeleteGlobalRef,
    DeleteLocalRef,
    IsSameObject,
    NewLocalRef,
    EnsureLocalCapacity,
    AllocObject,
    NewObject,
    GetObjectClass,
    IsInstanceOf,
    GetMethodID,
    Call_Method(Kinds.RESULTS),
    CallNonvirtual_Method(Kinds.RESULTS),
    GetFieldID,
    Get_Field(Kinds.VALUES),
    Set_Field(Kinds.VALUES),
    GetStaticMethodID,
    CallStatic_Method(Kinds.RESULTS),
    GetStaticFieldID,
    GetStatic_Field(Kinds.VALUES),
    SetStatic_Field(Kinds.VALUES),
    NewString,
    GetStringLength,
    GetStringChars,
    ReleaseStringChars,
    NewStringUTF,
    GetStringUTFLength,
    GetStringUTFChars,
    ReleaseStringUTFChars,
    GetArrayLength,
    NewObjectArray,
    GetObjectArrayElement,
    SetObjectArrayElement,
    New_Array(Kinds.PRIMITIVES),
    Get_ArrayElements(Kinds.PRIMITIVES),
    Release_ArrayElements(Kinds.PRIMITIVES),
    Get_ArrayRegion(Kinds.PRIMITIVES),
    Set_ArrayRegion(Kinds.PRIMITIVES),
    RegisterNatives,
    UnregisterNatives,
    MonitorEnter,
    MonitorExit,
    GetJavaVM,
    GetStringRegion,
    GetStringUTFRegion,
    GetPrimitiveArrayCritical,
    ReleasePrimitiveArrayCritical,
    GetStringCritical,
    ReleaseStringCritical,
    NewWeakGlobalRef,
    DeleteWeakGlobalRef,
    ExceptionCheck,
    NewDirectByteBuffer,
    GetDirectBufferAddress,
    GetDirectBufferCapacity,
    GetObjectRefType,
    GetModule,
    IsVirtualThread,
    GetStringUTFLengthAsLong;

    private static final class Kinds {
        static final String PRIMITIVES = "ZBCSIJFD";
        static final String VALUES = "L" + PRIMITIVES;
        static final String RESULTS = VALUES + "V";
    }

    /** The kind of each function of the run. */
    final String kinds;

    JniFunction() {
        this("L");
    }

    JniFunction(String kinds) {
        this.kinds = kinds;
    }

    /** Whether it calls a method, and so comes in each {@link CallArguments.Form}. */
    boolean takesArguments() {
        return this == NewObject || this == Call_Method || this == CallNonvirtual_Method || this == CallStatic_Method;
    }

    /** Whether its result is a status, which is negative on failure. */
    boolean returnsStatus() {
        return this == ThrowNew || this == RegisterNatives || this == MonitorEnter || this == MonitorExit;
    }

    /** Whether the specification lets C call it while an exception is pending. */
    boolean allowsPendingException() {
        return switch (this) {
            case ExceptionOccurred,
                    ExceptionDescribe,
                    ExceptionClear,
                    ExceptionCheck,
                    ReleaseStringChars,
                    ReleaseStringUTFChars,
                    ReleaseStringCritical,
                    Release_ArrayElements,
                    ReleasePrimitiveArrayCritical,
                    DeleteLocalRef,
                    DeleteGlobalRef,
                    DeleteWeakGlobalRef,
                    MonitorExit,
                    PushLocalFrame,
                    PopLocalFrame,
                    FatalError -> true;
            default -> false;
        };
    }
}
