package dev.belljar.vm.natives.reflect;

import dev.belljar.vm.heap.Fields;
import dev.belljar.vm.heap.GuestArrays;
import dev.belljar.vm.heap.GuestStrings;
import dev.belljar.vm.linking.ResolvedMethods;
import dev.belljar.vm.metadata.GuestClass;
import dev.belljar.vm.metadata.GuestMethod;
import dev.belljar.vm.natives.binding.Native;
import dev.belljar.vm.natives.binding.NativesOf;
import dev.belljar.vm.natives.binding.Ref;
import dev.belljar.vm.natives.invoke.MemberNames;
import dev.belljar.vm.threads.Calls;
import dev.belljar.vm.threads.Frames;
import dev.belljar.vm.threads.GuestThread;
import dev.belljar.vm.threads.Throwables;
import java.util.List;

/** Feeds frames to {@code StackWalker}. The frames below a walk do not change while it lasts, so one cursor serves it. */
@NativesOf({
    "java/lang/StackStreamFactory",
    "java/lang/StackStreamFactory$AbstractStackWalker",
    "java/lang/StackFrameInfo"
})
final class StackWalkerNatives {
    private static final int CLASS_INFO_ONLY = 0x2;
    private static final int SHOW_HIDDEN_FRAMES = 0x20;
    private static final int FILL_LIVE_STACK_FRAMES = 0x100;
    private static final String MEMBER = "classOrMemberName";

    private StackWalkerNatives() {}

    @Native
    static boolean checkStackWalkModes(GuestThread thread) {
        GuestClass factory = thread.vm().bootClass(thread, "java/lang/StackStreamFactory");
        return Fields.getStatic(factory, "CLASS_INFO_ONLY") == CLASS_INFO_ONLY
                && Fields.getStatic(factory, "SHOW_HIDDEN_FRAMES") == SHOW_HIDDEN_FRAMES
                && Fields.getStatic(factory, "FILL_LIVE_STACK_FRAMES") == FILL_LIVE_STACK_FRAMES;
    }

    /** The anchor that the library gets counts the walks in progress. The cursor rests on the last frame handed over. */
    @Native
    static @Ref long callStackWalk(
            GuestThread thread,
            @Ref long self,
            int mode,
            int skipFrames,
            @Ref long scope,
            @Ref long continuation,
            int bufferSize,
            int startIndex,
            @Ref long buffer) {
        if ((mode & FILL_LIVE_STACK_FRAMES) != 0) {
            throw Throwables.create(
                    thread, "java/lang/UnsupportedOperationException", "Belljar does not support LiveStackFrame");
        }
        Frames frames = new Frames(thread);
        for (int skipped = countOwnFrames(thread, self) + skipFrames; skipped > 0; skipped--) {
            frames.next();
        }
        List<Frames> walks = thread.stackWalks();
        walks.add(frames);
        try {
            int count = fill(thread, frames, mode, buffer, startIndex, bufferSize);
            return Calls.invokeVirtual(
                    thread,
                    self,
                    "doStackWalk",
                    "(JIIII)Ljava/lang/Object;",
                    walks.size(),
                    skipFrames,
                    count,
                    startIndex,
                    startIndex + count);
        } finally {
            walks.removeLast();
        }
    }

    @Native
    static int fetchStackFrames(
            GuestThread thread,
            @Ref long self,
            int mode,
            long anchor,
            int lastBatchCount,
            int bufferSize,
            int startIndex,
            @Ref long buffer) {
        if (anchor < 1 || anchor > thread.stackWalks().size()) {
            throw Throwables.create(thread, "java/lang/InternalError", "The stack walk is over");
        }
        return fill(thread, thread.stackWalks().get((int) anchor - 1), mode, buffer, startIndex, bufferSize);
    }

    @Native
    static void expandStackFrameInfo(GuestThread thread, @Ref long self) {
        GuestMethod method = ResolvedMethods.methodOf(thread, Fields.get(thread, self, MEMBER));
        Fields.setReference(thread, self, "name", thread.vm().strings().intern(thread, method.name()));
        if (Fields.get(thread, self, "type") == 0) {
            Fields.setReference(thread, self, "type", GuestStrings.toGuest(thread, method.descriptor()));
        }
    }

    private static int countOwnFrames(GuestThread thread, @Ref long walker) {
        GuestClass facade = thread.vm().bootClass(thread, "java/lang/StackWalker");
        Frames frames = new Frames(thread);
        int count = 0;
        while (frames.next()
                && (frames.method().owner() == facade || frames.method().owner().isInstance(walker))) {
            count++;
        }
        return count;
    }

    private static int fill(
            GuestThread thread, Frames frames, int mode, @Ref long buffer, int startIndex, int endIndex) {
        GuestArrays.checkRange(thread, buffer, startIndex, endIndex - startIndex);
        int index = startIndex;
        while (index < endIndex && frames.next()) {
            GuestMethod method = frames.method();
            if (method.isHidden() && (mode & SHOW_HIDDEN_FRAMES) == 0) {
                continue;
            }
            long info = GuestArrays.getReference(buffer, index++);
            Fields.setInt(thread, info, "flags", Fields.getInt(thread, info, "flags") | MemberNames.flagsOf(method));
            if ((mode & CLASS_INFO_ONLY) != 0) {
                Fields.setReference(thread, info, MEMBER, method.owner().mirror());
            } else {
                Fields.setReference(thread, info, MEMBER, ResolvedMethods.create(thread, method));
                Fields.setInt(thread, info, "bci", frames.bci());
            }
        }
        return index - startIndex;
    }
}
