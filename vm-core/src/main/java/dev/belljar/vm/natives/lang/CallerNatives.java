package dev.belljar.vm.natives.lang;

import dev.belljar.vm.linking.AccessControl;
import dev.belljar.vm.loading.GuestLoader;
import dev.belljar.vm.metadata.GuestClass;
import dev.belljar.vm.natives.binding.Native;
import dev.belljar.vm.natives.binding.NativesOf;
import dev.belljar.vm.natives.binding.Ref;
import dev.belljar.vm.threads.Frames;
import dev.belljar.vm.threads.GuestThread;
import dev.belljar.vm.threads.Throwables;
import org.jspecify.annotations.Nullable;

/** The natives with which the library checks who is calling, and what that class may do. */
@NativesOf({"jdk/internal/reflect/Reflection", "jdk/internal/misc/VM"})
final class CallerNatives {
    private CallerNatives() {}

    @Native
    static @Nullable GuestClass getCallerClass(GuestThread thread) {
        Frames frames = new Frames(thread);
        frames.next();
        if (frames.next() && !frames.method().isCallerSensitive()) {
            throw Throwables.create(
                    thread, "java/lang/InternalError", "CallerSensitive annotation expected at frame 1");
        }
        while (frames.next()) {
            if (!Frames.onlyPassesCallOn(frames.method())) {
                return frames.method().owner();
            }
        }
        return null;
    }

    @Native
    static @Ref long latestUserDefinedLoader0(GuestThread thread) {
        for (Frames frames = new Frames(thread); frames.next(); ) {
            GuestLoader loader = frames.method().owner().loader();
            if (!loader.isTrusted() && !Frames.onlyPassesCallOn(frames.method())) {
                return loader.object();
            }
        }
        return 0;
    }

    @Native
    static int getClassAccessFlags(GuestClass type) {
        return type.isArray() ? 0 : type.accessFlags();
    }

    @Native
    static boolean areNestMates(GuestThread thread, GuestClass one, GuestClass other) {
        return AccessControl.nestHost(thread, one) == AccessControl.nestHost(thread, other);
    }
}
