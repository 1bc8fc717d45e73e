package dev.belljar.api;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Where a guest spent its time or its memory. Times count from the start of the VM.
 *
 * @param event what was sampled
 * @param tracks the samples of each thread that gave any
 * @param incidents what the collector and the compiler did meanwhile
 */
public record Profile(Event event, List<Track> tracks, List<Incident> incidents) {
    /** What a sample stands for. */
    public enum Event {
        /** Processor time, in nanoseconds. */
        CPU,
        /** Elapsed time, waiting included, in nanoseconds. */
        WALL,
        /** Allocated bytes. The top frame is the allocated class. */
        ALLOC,
        /** Nanoseconds spent queued for a monitor or for a lock of {@code java.util.concurrent.locks}. */
        LOCK
    }

    /** What ran a frame. */
    public enum Tier {
        /** The interpreter. */
        INTERPRETED,
        /** Code compiled for this method. */
        COMPILED,
        /** Code compiled for a caller. */
        INLINED,
        /** The VM's own implementation of a method. */
        NATIVE,
        /** No method: the collector, an allocated class or a lock. */
        VM
    }

    /** A frame, and through its callers a whole stack. Samples of the same stack share one object. */
    public static final class Frame {
        private final @Nullable Frame caller;
        private final String name;
        private final int line;
        private final Tier tier;

        Frame(@Nullable Frame caller, String name, int line, Tier tier) {
            this.caller = caller;
            this.name = name;
            this.line = line;
            this.tier = tier;
        }

        /** The binary name of the class, a dot and the name of the method. */
        public String name() {
            return name;
        }

        /** The source line, or a negative number. */
        public int line() {
            return line;
        }

        /** What ran the frame. */
        public Tier tier() {
            return tier;
        }

        /** The outermost frame first, and this one last. */
        public List<Frame> stack() {
            List<Frame> frames = new ArrayList<>();
            for (Frame frame = this; frame != null; frame = frame.caller) {
                frames.add(frame);
            }
            return frames.reversed();
        }
    }

    /**
     * A stretch of one thread's run.
     *
     * @param top the innermost frame
     * @param startNanos when it began
     * @param endNanos when it ended
     * @param weight how much of the event it stands for
     */
    public record Sample(Frame top, long startNanos, long endNanos, long weight) {}

    /**
     * One thread.
     *
     * @param threadName its name at its first sample
     * @param samples in the order of time
     */
    public record Track(String threadName, List<Sample> samples) {}

    /**
     * Something that the VM did.
     *
     * @param kind {@code collection}, {@code compilation}, or {@code exit} from compiled code to the interpreter
     * @param subject the kind of collection, or the method
     * @param detail what came of it
     * @param startNanos when it began
     * @param nanos how long it took
     */
    public record Incident(String kind, String subject, String detail, long startNanos, long nanos) {}
}
