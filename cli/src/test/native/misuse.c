/* The C side of Misuse.java: mistakes that Belljar must name. */
#include <jni.h>

#define NATIVE(type, name) JNIEXPORT type JNICALL Java_Misuse_##name
#define J (*env)

static jobject kept;

NATIVE(void, keep)(JNIEnv *env, jclass c, jobject o) { kept = o; }
NATIVE(void, useKept)(JNIEnv *env, jclass c, jobject o) { J->GetObjectClass(env, kept); }
NATIVE(void, deleteTwice)(JNIEnv *env, jclass c) {
    jobject global = J->NewGlobalRef(env, c);
    J->DeleteGlobalRef(env, global);
    J->DeleteGlobalRef(env, global);
}
NATIVE(void, ignoreException)(JNIEnv *env, jclass c) {
    J->ThrowNew(env, J->FindClass(env, "java/lang/IllegalStateException"), "ignored");
    J->NewIntArray(env, 1);
}
NATIVE(void, wrongArray)(JNIEnv *env, jclass c, jobject array) {
    jlong value;
    J->GetLongArrayRegion(env, array, 0, 1, &value);
}
NATIVE(void, fatal)(JNIEnv *env, jclass c) { J->FatalError(env, "giving up"); }
NATIVE(void, callUntilException)(JNIEnv *env, jclass c) {
    while (!J->ExceptionCheck(env)) J->CallStaticVoidMethod(env, c, J->GetStaticMethodID(env, c, "exit", "()V"));
}
