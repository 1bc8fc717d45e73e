/* The C side of NativeThreads.java. */
#include <jni.h>
#include <pthread.h>
#include <semaphore.h>
#include <stdlib.h>

#define NATIVE(type, name) JNIEXPORT type JNICALL Java_NativeThreads_##name
#define J (*env)

enum { PLAIN, NAMED_DAEMON, DETACH_AT_EXIT };

struct job {
    int style;
    jobject task, group;
    jint before, after;
};

static JavaVM *vm;
static pthread_key_t exitKey;
static sem_t gate;

/* Libraries do this in the destructors of their static objects. */
__attribute__((destructor)) static void atProcessExit(void) {
    JNIEnv *env;
    if (vm != NULL) (*vm)->GetEnv(vm, (void **) &env, JNI_VERSION_1_8);
}

static void detachAtExit(void *unused) { (*vm)->DetachCurrentThread(vm); }

NATIVE(void, prepare)(JNIEnv *env, jclass c) {
    J->GetJavaVM(env, &vm);
    pthread_key_create(&exitKey, detachAtExit);
    sem_init(&gate, 0, 0);
}

static void *work(void *argument) {
    struct job *job = argument;
    JavaVMAttachArgs options = {JNI_VERSION_1_8, "from C", job->group};
    JNIEnv *env;
    job->before = (*vm)->GetEnv(vm, (void **) &env, JNI_VERSION_1_8);
    if (job->style == NAMED_DAEMON) {
        (*vm)->AttachCurrentThreadAsDaemon(vm, (void **) &env, &options);
    } else {
        (*vm)->AttachCurrentThread(vm, (void **) &env, NULL);
    }
    J->FindClass(env, "NativeThreads");
    J->MonitorEnter(env, job->task);
    J->CallVoidMethod(env, job->task, J->GetMethodID(env, J->GetObjectClass(env, job->task), "run", "()V"));
    if (job->style == DETACH_AT_EXIT) {
        pthread_setspecific(exitKey, job);
    } else {
        (*vm)->DetachCurrentThread(vm);
    }
    job->after = (*vm)->GetEnv(vm, (void **) &env, JNI_VERSION_1_8);
    return NULL;
}

NATIVE(jint, runOnThread)(JNIEnv *env, jclass c, jint style, jint stackBytes, jobject group, jobject task) {
    struct job job = {style, J->NewGlobalRef(env, task), J->NewGlobalRef(env, group)};
    pthread_attr_t attributes;
    pthread_t thread;
    pthread_attr_init(&attributes);
    pthread_attr_setstacksize(&attributes, stackBytes);
    pthread_create(&thread, &attributes, work, &job);
    pthread_join(thread, NULL);
    J->DeleteGlobalRef(env, job.task);
    J->DeleteGlobalRef(env, job.group);
    return 10 * job.before + job.after;
}

NATIVE(jint, detachHere)(JNIEnv *env, jclass c) { return (*vm)->DetachCurrentThread(vm); }
NATIVE(jint, getEnv)(JNIEnv *env, jclass c, jint version) { return (*vm)->GetEnv(vm, (void **) &env, version); }
NATIVE(void, await)(JNIEnv *env, jclass c) { while (sem_wait(&gate) != 0) {} }
NATIVE(void, signal)(JNIEnv *env, jclass c) { sem_post(&gate); }
