/* The C side of JniFunctions.java: every family of JNIEnv functions. */
#include <jni.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

#define NATIVE(type, name) JNIEXPORT type JNICALL Java_JniFunctions_##name
#define J (*env)
#define PRIMITIVES(X) \
    X(Boolean, jboolean, Z, z) X(Byte, jbyte, B, b) X(Char, jchar, C, c) X(Short, jshort, S, s) \
    X(Int, jint, I, i) X(Long, jlong, J, j) X(Float, jfloat, F, f) X(Double, jdouble, D, d)
#define SAY(...) (snprintf(text, sizeof text, __VA_ARGS__), J->NewStringUTF(env, text))

static char text[512];

static jint JNICALL triple(JNIEnv *env, jclass c, jint x) { return 3 * x; }
static jint JNICALL negate(JNIEnv *env, jclass c, jint x) { return -x; }

JNIEXPORT jint JNICALL JNI_OnLoad(JavaVM *vm, void *reserved) {
    JNIEnv *env;
    JNINativeMethod method = {"registered", "(I)I", triple};
    if ((*vm)->GetEnv(vm, (void **) &env, JNI_VERSION_1_8) != JNI_OK) return JNI_ERR;
    J->RegisterNatives(env, J->FindClass(env, "JniFunctions"), &method, 1);
    return JNI_VERSION_21;
}

/* Binding */

NATIVE(jint, overloaded__I)(JNIEnv *env, jclass c, jint x) { return x + 1; }
NATIVE(jint, overloaded__Ljava_lang_String_2_3J)(JNIEnv *env, jclass c, jstring s, jlongArray a) { return 2; }
NATIVE(jint, under_1score_000e9)(JNIEnv *env, jclass c) { return 3; }
JNIEXPORT jint JNICALL Java_JniFunctions_00024Inner_value(JNIEnv *env, jobject self) { return 4; }
NATIVE(void, unregister)(JNIEnv *env, jclass c) { J->UnregisterNatives(env, c); }
NATIVE(jint, register)(JNIEnv *env, jclass c, jstring name) {
    const char *chars = J->GetStringUTFChars(env, name, NULL);
    JNINativeMethod method = {(char *) chars, "(I)I", negate};
    jint status = J->RegisterNatives(env, c, &method, 1);
    J->ReleaseStringUTFChars(env, name, chars);
    return status;
}

/* Arguments and results */

#define ECHO(Name, type, K, k) NATIVE(type, echo##K)(JNIEnv *env, jclass c, type x) { return x; }
PRIMITIVES(ECHO)
NATIVE(jboolean, sloppyTrue)(JNIEnv *env, jclass c) { return 2; }
NATIVE(jstring, mixed)(JNIEnv *env, jobject self, jbyte b, jfloat f1, jchar c, jdouble d1, jshort s, jboolean z, jlong l,
        jfloat f2, jdouble d2, jdouble d3, jdouble d4, jdouble d5, jdouble d6, jfloat f3, jint i, jdouble d7, jstring o) {
    return SAY("%d %g %d %g %d %d %ld %g %g %g %g %g %g %g %d %g %d", b, f1, c, d1, s, z, l, f2, d2, d3, d4, d5, d6, f3, i,
            d7, J->GetStringLength(env, o));
}

/* Calls: each of the three kinds in each of the three forms. Every result is handed to the method "got". */

#define CALLS(Name, type, K, k) CALLS_OF(Name, type, #K, k)
#define CALLS_OF(Name, type, K, k) \
    static type list##Name(JNIEnv *env, int kind, jobject o, jclass c, jmethodID m, ...) { \
        va_list list; \
        va_start(list, m); \
        type result = kind == 0 ? J->Call##Name##MethodV(env, o, m, list) \
                : kind == 1 ? J->CallNonvirtual##Name##MethodV(env, o, c, m, list) \
                : J->CallStatic##Name##MethodV(env, c, m, list); \
        va_end(list); \
        return result; \
    } \
    static void calls##Name(JNIEnv *env, jobject o, jclass c, type x) { \
        jmethodID m = J->GetMethodID(env, c, "next", "(" K ")" K); \
        jmethodID s = J->GetStaticMethodID(env, c, "same", "(" K ")" K); \
        jmethodID got = J->GetStaticMethodID(env, c, "got", "(" K ")V"); \
        jvalue value; \
        value.k = x; \
        type results[] = { \
            J->Call##Name##Method(env, o, m, x), list##Name(env, 0, o, c, m, x), J->Call##Name##MethodA(env, o, m, &value), \
            J->CallNonvirtual##Name##Method(env, o, c, m, x), list##Name(env, 1, o, c, m, x), \
            J->CallNonvirtual##Name##MethodA(env, o, c, m, &value), \
            J->CallStatic##Name##Method(env, c, s, x), list##Name(env, 2, o, c, s, x), \
            J->CallStatic##Name##MethodA(env, c, s, &value)}; \
        for (int n = 0; n < 9; n++) J->CallStaticVoidMethod(env, c, got, results[n]); \
    }
PRIMITIVES(CALLS)
CALLS_OF(Object, jobject, "Ljava/lang/Object;", l)

NATIVE(void, calls)(JNIEnv *env, jclass self, jobject o, jclass c) {
    callsBoolean(env, o, c, JNI_TRUE);
    callsByte(env, o, c, -7);
    callsChar(env, o, c, 0xfff0);
    callsShort(env, o, c, -300);
    callsInt(env, o, c, -70000);
    callsLong(env, o, c, -5000000000L);
    callsFloat(env, o, c, 1.5f);
    callsDouble(env, o, c, -2.25);
    callsObject(env, o, c, J->NewStringUTF(env, "o"));
}

#define WIDE -1, 2.5f, 'c', 4.5, -5, 1, 7L << 40, 8.5f, 9.5, 10.5, 11.5, 12.5, 13.5, 14.5f, 15, 16.5, name
static jobject wideByList(JNIEnv *env, jclass c, double taken, jmethodID constructor, ...) {
    va_list list;
    va_start(list, constructor);
    jobject made = J->NewObjectV(env, c, constructor, list);
    va_end(list);
    return made;
}
NATIVE(void, wide)(JNIEnv *env, jclass self, jclass c, jstring name) {
    const char *descriptor = "(BFCDSZJFDDDDDFIDLjava/lang/String;)V";
    jmethodID constructor = J->GetMethodID(env, c, "<init>", descriptor);
    jmethodID show = J->GetMethodID(env, c, "show", descriptor);
    jvalue values[] = {{.b = -1}, {.f = 2.5f}, {.c = 'c'}, {.d = 4.5}, {.s = -5}, {.z = 1}, {.j = 7L << 40}, {.f = 8.5f},
        {.d = 9.5}, {.d = 10.5}, {.d = 11.5}, {.d = 12.5}, {.d = 13.5}, {.f = 14.5f}, {.i = 15}, {.d = 16.5}, {.l = name}};
    J->CallVoidMethod(env, J->NewObject(env, c, constructor, WIDE), show, WIDE);
    J->CallNonvirtualVoidMethod(env, wideByList(env, c, 0.5, constructor, WIDE), c, show, WIDE);
    J->CallVoidMethodA(env, J->NewObjectA(env, c, constructor, values), show, values);
}

NATIVE(jobject, callNamed)(JNIEnv *env, jclass self, jobject o, jclass c, jstring name, jstring descriptor) {
    char chars[2][100];
    J->GetStringUTFRegion(env, name, 0, J->GetStringLength(env, name), chars[0]);
    J->GetStringUTFRegion(env, descriptor, 0, J->GetStringLength(env, descriptor), chars[1]);
    jmethodID m = J->GetMethodID(env, c, chars[0], chars[1]);
    return m == NULL ? NULL : J->CallObjectMethod(env, o, m);
}

NATIVE(jint, descend)(JNIEnv *env, jclass c, jint depth) {
    return 1 + J->CallStaticIntMethod(env, c, J->GetStaticMethodID(env, c, "descendFrom", "(I)I"), depth);
}

/* Fields: each instance field changes places with its static twin. */

#define SWAP(Name, type, K, k) SWAP_OF(Name, type, #K, #k)
#define SWAP_OF(Name, type, K, k) { \
        jfieldID own = J->GetFieldID(env, c, k, K), shared = J->GetStaticFieldID(env, c, "s" k, K); \
        type was = J->Get##Name##Field(env, o, own); \
        J->Set##Name##Field(env, o, own, J->GetStatic##Name##Field(env, c, shared)); \
        J->SetStatic##Name##Field(env, c, shared, was); \
    }
NATIVE(void, swapFields)(JNIEnv *env, jclass self, jobject o) {
    jclass c = J->GetObjectClass(env, o);
    PRIMITIVES(SWAP)
    SWAP_OF(Object, jobject, "Ljava/lang/Object;", "l")
}
NATIVE(void, missingField)(JNIEnv *env, jclass self, jclass c, jboolean isStatic) {
    isStatic ? J->GetStaticFieldID(env, c, "i", "I") : J->GetFieldID(env, c, "si", "I");
}

/* Classes and reflection */

NATIVE(jclass, find)(JNIEnv *env, jclass c, jstring name) {
    J->GetStringUTFRegion(env, name, 0, J->GetStringLength(env, name), text);
    return J->FindClass(env, text);
}
NATIVE(jclass, define)(JNIEnv *env, jclass c, jobject loader, jbyteArray bytes) {
    jbyte *elements = J->GetByteArrayElements(env, bytes, NULL);
    jclass defined = J->DefineClass(env, "JniFunctions$Inner", loader, elements, J->GetArrayLength(env, bytes));
    J->ReleaseByteArrayElements(env, bytes, elements, JNI_ABORT);
    return defined;
}
NATIVE(jclass, superclass)(JNIEnv *env, jclass self, jclass c) { return J->GetSuperclass(env, c); }
NATIVE(jboolean, assignable)(JNIEnv *env, jclass c, jclass from, jclass to) { return J->IsAssignableFrom(env, from, to); }
NATIVE(jboolean, isInstance)(JNIEnv *env, jclass self, jobject o, jclass c) { return J->IsInstanceOf(env, o, c); }
NATIVE(jobject, allocate)(JNIEnv *env, jclass self, jclass c) { return J->AllocObject(env, c); }
NATIVE(jobject, module)(JNIEnv *env, jclass self, jclass c) { return J->GetModule(env, c); }
NATIVE(jboolean, isVirtual)(JNIEnv *env, jclass c, jobject thread) { return J->IsVirtualThread(env, thread); }
NATIVE(jint, version)(JNIEnv *env, jclass c) { return J->GetVersion(env); }
NATIVE(jobject, methodAgain)(JNIEnv *env, jclass self, jclass c, jobject method, jboolean isStatic) {
    return J->ToReflectedMethod(env, c, J->FromReflectedMethod(env, method), isStatic);
}
NATIVE(jobject, fieldAgain)(JNIEnv *env, jclass self, jclass c, jobject field, jboolean isStatic) {
    return J->ToReflectedField(env, c, J->FromReflectedField(env, field), isStatic);
}

/* Strings */

NATIVE(jstring, describe)(JNIEnv *env, jclass c, jstring s) {
    jboolean copies[3];
    unsigned hash = 0;
    const char *utf = J->GetStringUTFChars(env, s, copies);
    const jchar *chars = J->GetStringChars(env, s, copies + 1);
    jsize length = J->GetStringLength(env, s);
    for (const char *at = utf; *at; at++) hash = hash * 31 + (unsigned char) *at;
    const jchar *critical = J->GetStringCritical(env, s, copies + 2);
    int same = memcmp(critical, chars, 2 * length) == 0;
    J->ReleaseStringCritical(env, s, critical);
    J->ReleaseStringChars(env, s, chars);
    J->ReleaseStringUTFChars(env, s, utf);
    return SAY("%d %d %ld %x %d %d%d%d", length, J->GetStringUTFLength(env, s), J->GetStringUTFLengthAsLong(env, s), hash,
            same, copies[0], copies[1], copies[2]);
}
NATIVE(jstring, region)(JNIEnv *env, jclass c, jstring s, jint start, jint length, jboolean utf) {
    jchar chars[64];
    memset(text, 'x', sizeof text);
    utf ? J->GetStringUTFRegion(env, s, start, length, text) : J->GetStringRegion(env, s, start, length, chars);
    return J->ExceptionCheck(env) ? NULL : utf ? J->NewStringUTF(env, text) : J->NewString(env, chars, length);
}

/* Arrays: a copy of the array reversed, while the original gets its last element first. */

#define ARRAYS(Name, type, K, k) \
    NATIVE(jarray, reverse##K)(JNIEnv *env, jclass c, jarray a) { \
        jsize length = J->GetArrayLength(env, a); \
        jarray reversed = J->New##Name##Array(env, length); \
        type *elements = J->Get##Name##ArrayElements(env, a, NULL), one; \
        for (jsize n = 0; n < length; n++) { \
            J->Get##Name##ArrayRegion(env, a, n, 1, &one); \
            J->Set##Name##ArrayRegion(env, reversed, length - 1 - n, 1, &one); \
        } \
        elements[0] = elements[length - 1]; \
        J->Release##Name##ArrayElements(env, a, elements, JNI_COMMIT); \
        elements[1] = 0; \
        J->Release##Name##ArrayElements(env, a, elements, JNI_ABORT); \
        return reversed; \
    }
PRIMITIVES(ARRAYS)
NATIVE(void, increment)(JNIEnv *env, jclass c, jintArray a) {
    jint *elements = J->GetIntArrayElements(env, a, NULL);
    elements[0]++;
    J->ReleaseIntArrayElements(env, a, elements, 0);
    elements = J->GetPrimitiveArrayCritical(env, a, NULL);
    elements[1]++;
    J->ReleasePrimitiveArrayCritical(env, a, elements, 0);
}
NATIVE(void, intRegion)(JNIEnv *env, jclass c, jintArray a, jint start, jint length) {
    J->GetIntArrayRegion(env, a, start, length, (jint *) text);
}
NATIVE(jarray, filled)(JNIEnv *env, jclass self, jint length, jclass c, jobject o) { return J->NewObjectArray(env, length, c, o); }
NATIVE(jobject, exchange)(JNIEnv *env, jclass c, jobjectArray a, jint index, jobject o) {
    jobject was = J->GetObjectArrayElement(env, a, index);
    if (!J->ExceptionCheck(env)) J->SetObjectArrayElement(env, a, index, o);
    return was;
}

/* Exceptions */

NATIVE(jint, throwIt)(JNIEnv *env, jclass c, jthrowable t) { return J->Throw(env, t); }
NATIVE(void, throwNew)(JNIEnv *env, jclass self, jclass c, jboolean message) { J->ThrowNew(env, c, message ? "from C" : NULL); }
NATIVE(jobject, catching)(JNIEnv *env, jclass c, jobject task) {
    J->CallVoidMethod(env, task, J->GetMethodID(env, J->FindClass(env, "java/lang/Runnable"), "run", "()V"));
    jthrowable caught = J->ExceptionOccurred(env);
    J->ExceptionClear(env);
    return caught;
}
NATIVE(jboolean, describeAndCheck)(JNIEnv *env, jclass c, jthrowable t) {
    J->Throw(env, t);
    J->ExceptionDescribe(env);
    return J->ExceptionCheck(env);
}

/* References */

NATIVE(jlong, global)(JNIEnv *env, jclass c, jobject o, jboolean weak) {
    return (jlong) (weak ? J->NewWeakGlobalRef(env, o) : J->NewGlobalRef(env, o));
}
NATIVE(jobject, follow)(JNIEnv *env, jclass c, jlong handle) { return J->NewLocalRef(env, (jobject) handle); }
NATIVE(jboolean, isNull)(JNIEnv *env, jclass c, jlong handle) { return J->IsSameObject(env, (jobject) handle, NULL); }
NATIVE(jint, refType)(JNIEnv *env, jclass c, jlong handle) { return J->GetObjectRefType(env, handle == 1 ? c : (jobject) handle); }
NATIVE(void, delete)(JNIEnv *env, jclass c, jlong handle, jboolean weak) {
    weak ? J->DeleteWeakGlobalRef(env, (jobject) handle) : J->DeleteGlobalRef(env, (jobject) handle);
}
/* Only local references hold the strings while the collector runs. */
NATIVE(jstring, locals)(JNIEnv *env, jclass c) {
    jclass system = J->FindClass(env, "java/lang/System");
    jstring kept[1000];
    int total = J->EnsureLocalCapacity(env, 1000) + 100 * J->EnsureLocalCapacity(env, -1);
    for (int n = 0; n < 1000; n++) {
        J->DeleteLocalRef(env, J->NewByteArray(env, 500));
        J->PushLocalFrame(env, 4);
        J->NewIntArray(env, 100);
        kept[n] = J->PopLocalFrame(env, SAY("%d", n));
    }
    J->CallStaticVoidMethod(env, system, J->GetStaticMethodID(env, system, "gc", "()V"));
    for (int n = 0; n < 1000; n++) total += J->GetStringLength(env, kept[n]);
    J->PushLocalFrame(env, 1);
    return SAY("%d", total);
}

/* Monitors and buffers */

NATIVE(jint, monitor)(JNIEnv *env, jclass c, jobject o, jboolean enter) { return enter ? J->MonitorEnter(env, o) : J->MonitorExit(env, o); }
NATIVE(jboolean, isLocked)(JNIEnv *env, jclass c) {
    jclass thread = J->FindClass(env, "java/lang/Thread");
    return J->CallStaticBooleanMethod(env, thread, J->GetStaticMethodID(env, thread, "holdsLock", "(Ljava/lang/Object;)Z"), c);
}
NATIVE(jobject, wrap)(JNIEnv *env, jclass c, jlong capacity) {
    static char bytes[] = "buffer";
    return J->NewDirectByteBuffer(env, bytes, capacity);
}
NATIVE(jstring, peek)(JNIEnv *env, jclass c, jobject buffer) {
    char *address = J->GetDirectBufferAddress(env, buffer);
    return SAY("%d %ld", address == NULL ? -1 : *address, J->GetDirectBufferCapacity(env, buffer));
}
