package dev.belljar.vm.image;

import dev.belljar.vm.gate.NativeText;
import dev.belljar.vm.heap.Fields;
import dev.belljar.vm.heap.GuestArrays;
import dev.belljar.vm.heap.GuestStrings;
import dev.belljar.vm.heap.Memory;
import dev.belljar.vm.metadata.GuestClass;
import dev.belljar.vm.natives.binding.Ref;
import dev.belljar.vm.runtime.Vm;
import dev.belljar.vm.threads.Calls;
import dev.belljar.vm.threads.GuestThread;
import java.util.Map;

/** Replaces what a restored library remembers of the run that made the image. */
final class FreshStart {
    private static final String NIO_PROVIDER = "sun/nio/fs/DefaultFileSystemProvider";

    private final GuestThread thread;
    private final Vm vm;

    FreshStart(GuestThread thread) {
        this.thread = thread;
        this.vm = thread.vm();
    }

    static GuestClass threadIdentifiers(GuestThread thread) {
        return thread.vm().bootClass(thread, "java/lang/Thread$ThreadIdentifiers");
    }

    void continueThreadIdsAt(long next) {
        long counter = vm.rawAllocations().allocate(Long.BYTES);
        Memory.putLong(counter, next);
        Fields.setStatic(thread, threadIdentifiers(thread), "NEXT_TID_OFFSET", counter);
    }

    void apply(Map<String, String> properties) {
        String directory = vm.gate().workingDirectory().toString();
        for (Map.Entry<String, String> property : properties.entrySet()) {
            setProperty(property.getKey(), property.getValue());
        }
        setWorkingDirectory(directory);
        setUser();
        long classPath = Calls.construct(
                thread,
                "jdk/internal/loader/URLClassPath",
                "(Ljava/lang/String;Z)V",
                text(properties.getOrDefault("java.class.path", "")),
                0);
        Fields.setReference(thread, getStatic("jdk/internal/loader/ClassLoaders", "APP_LOADER"), "ucp", classPath);
        setStatic("jdk/internal/misc/VM", "directMemory", vm.options().maxHeapBytes());
        redrawIterationOrder();
        setStatic("java/lang/Terminator", "handler", 0);
        Calls.invokeStatic(thread, "java/lang/Terminator", "setup", "()V");
    }

    private void setProperty(String key, String value) {
        long[] arguments = {text(key), text(value)};
        String put = "(Ljava/lang/Object;Ljava/lang/Object;)Ljava/lang/Object;";
        Calls.invokeVirtual(thread, getStatic("java/lang/System", "props"), "put", put, arguments);
        Calls.invokeVirtual(thread, getStatic("jdk/internal/misc/VM", "savedProps"), "put", put, arguments);
    }

    private void setUser() {
        for (Map.Entry<String, String> fact : BootFacts.USER.entrySet()) {
            if (!vm.options().properties().containsKey(fact.getKey())) {
                String value = String.valueOf(vm.gate().machine().property(fact.getKey()));
                setProperty(fact.getKey(), value);
                setStatic("jdk/internal/util/StaticProperty", fact.getValue(), text(value));
            }
        }
    }

    private void setWorkingDirectory(String directory) {
        setProperty(BootFacts.WORKING_DIRECTORY, directory);
        long name = text(directory);
        setStatic("jdk/internal/util/StaticProperty", "USER_DIR", name);
        Fields.setReference(thread, getStatic("java/io/File", "FS"), "userDir", name);
        long fileSystem = Fields.get(thread, getStatic(NIO_PROVIDER, "INSTANCE"), "theFileSystem");
        Fields.setReference(
                thread, fileSystem, "defaultDirectory", GuestArrays.newBytes(thread, NativeText.encode(directory)));
    }

    /** The order in which {@code Set.of} and {@code Map.of} iterate is meant to differ from run to run. */
    private void redrawIterationOrder() {
        long salt = System.nanoTime() * 0x9E37_79B9_7F4A_7C15L >>> Integer.SIZE;
        setStatic("java/util/ImmutableCollections", "SALT32L", salt);
        setStatic("java/util/ImmutableCollections", "REVERSE", ~salt & 1);
    }

    private @Ref long text(String value) {
        return GuestStrings.toGuest(thread, value);
    }

    private @Ref long getStatic(String className, String field) {
        return Fields.getStaticReference(thread, vm.bootClass(thread, className), field);
    }

    private void setStatic(String className, String field, long value) {
        Fields.setStatic(thread, vm.bootClass(thread, className), field, value);
    }
}
