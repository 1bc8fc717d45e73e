package dev.belljar.vm.threads;

import dev.belljar.vm.metadata.GuestMethod;
import org.jspecify.annotations.Nullable;

/** Words the guest frames in which the VM itself failed. They are gone by the time that the failure is reported. */
public final class FaultFrames {
    private static final int MAX_FRAMES = 20;

    private final GuestThread thread;
    private @Nullable Throwable fault;
    private String text = "";

    FaultFrames(GuestThread thread) {
        this.thread = thread;
    }

    /** A line for each frame that the thread had when this was first asked about the fault. */
    public String at(Throwable cause) {
        if (cause != fault) {
            fault = cause;
            text = describe();
        }
        return text;
    }

    private String describe() {
        StringBuilder lines = new StringBuilder();
        try {
            Frames frames = new Frames(thread);
            for (int i = 0; i < MAX_FRAMES && frames.next(); i++) {
                GuestMethod method = frames.method();
                lines.append("\n\tat ").append(method).append(" line ").append(method.lineAt(frames.bci()));
                lines.append(frames.isCompiled() ? " [compiled]" : method.isNative() ? "" : " [interpreted]");
            }
        } catch (RuntimeException damaged) {
            lines.append("\n\t(the guest's stack cannot be read)");
        }
        return lines.toString();
    }
}
