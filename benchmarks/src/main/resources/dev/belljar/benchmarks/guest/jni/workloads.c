/* The native methods of the jni suite. They do next to nothing, so that the crossing is what is measured. */
#include <jni.h>

JNIEXPORT jint JNICALL Java_dev_belljar_benchmarks_guest_jni_JniCall_add(JNIEnv *env, jclass type, jint a, jint b) {
    return a + b;
}

JNIEXPORT jlong JNICALL Java_dev_belljar_benchmarks_guest_jni_JniCallback_callBack(JNIEnv *env, jobject self, jint times) {
    jmethodID step = (*env)->GetMethodID(env, (*env)->GetObjectClass(env, self), "step", "(I)I");
    jlong sum = 0;
    for (jint i = 0; i < times; i++) {
        sum += (*env)->CallIntMethod(env, self, step, i);
    }
    return sum;
}
