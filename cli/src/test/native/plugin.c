/* A library for LibraryLoading.java, which says through properties what its JNI_OnLoad is to do. */
#include <jni.h>

#define J (*env)

static jint property(JNIEnv *env, const char *name) {
    jclass integer = J->FindClass(env, "java/lang/Integer");
    jmethodID get = J->GetStaticMethodID(env, integer, "getInteger", "(Ljava/lang/String;I)Ljava/lang/Integer;");
    jobject value = J->CallStaticObjectMethod(env, integer, get, J->NewStringUTF(env, name), 0);
    return J->CallIntMethod(env, value, J->GetMethodID(env, integer, "intValue", "()I"));
}

static jweak found;

JNIEXPORT jint JNICALL JNI_OnLoad(JavaVM *vm, void *reserved) {
    JNIEnv *env;
    (*vm)->GetEnv(vm, (void **) &env, JNI_VERSION_1_8);
    jint version = property(env, "plugin.version");
    jclass plugin = J->FindClass(env, version == 0 ? "Absent" : "LibraryLoading$Plugin");
    if (plugin != NULL) found = J->NewWeakGlobalRef(env, plugin);
    return version;
}

JNIEXPORT void JNICALL JNI_OnUnload(JavaVM *vm, void *reserved) {
    JNIEnv *env;
    (*vm)->GetEnv(vm, (void **) &env, JNI_VERSION_1_8);
    jclass system = J->FindClass(env, "java/lang/System");
    J->CallStaticObjectMethod(env, system,
            J->GetStaticMethodID(env, system, "clearProperty", "(Ljava/lang/String;)Ljava/lang/String;"),
            J->NewStringUTF(env, "plugin.version"));
}

JNIEXPORT jboolean JNICALL Java_LibraryLoading_00024Plugin_wasFound(JNIEnv *env, jclass c) {
    return J->IsSameObject(env, c, found);
}
