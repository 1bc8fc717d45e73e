package dev.belljar.vm.threads;

import dev.belljar.gc.RootVisitor;
import dev.belljar.vm.code.FrameSite;
import dev.belljar.vm.code.RegisterCode;
import dev.belljar.vm.code.Scope;
import dev.belljar.vm.code.SiteWord;
import dev.belljar.vm.guards.Guard;
import dev.belljar.vm.heap.Memory;
import dev.belljar.vm.heap.RootSource;
import dev.belljar.vm.metadata.GuestClass;
import dev.belljar.vm.metadata.GuestMethod;
import dev.belljar.vm.runtime.Vm;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A cursor over a thread's frames, from the top. The thread must be the caller itself, or blocked or stopped. */
public final class Frames {
    private final Vm vm;
    /** The start of the current physical frame, which is the end of the next. */
    private long frame;

    private long word;
    private @Nullable RegisterCode interpreted;
    private @Nullable FrameSite site;
    private @Nullable Scope scope;

    public Frames(GuestThread thread) {
        vm = thread.vm();
        frame = thread.top();
    }

    /** Moves to the next method, inlined ones included. Returns false at the bottom of the stack. */
    public boolean next() {
        scope = scope == null ? null : scope.caller();
        while (scope == null) {
            if (!nextPhysical()) {
                return false;
            }
            if (site == null) {
                return true;
            }
            scope = site.scope();
        }
        return true;
    }

    private boolean nextPhysical() {
        word = SiteWord.below(frame);
        if (SiteWord.isInterpreted(word)) {
            site = null;
            interpreted = vm.codeArena().codeAt(SiteWord.pc(word));
            frame -= interpreted.frameBytes();
            return true;
        }
        site = vm.sites().of(word);
        if (site == vm.sites().bottom()) {
            return false;
        }
        frame -= site.frameBytes();
        return true;
    }

    public GuestMethod method() {
        return scope != null ? scope.method() : interpretedCode().method();
    }

    /** -1 in a native. */
    public int bci() {
        return scope != null ? scope.bci() : interpretedCode().bci(position());
    }

    public boolean isCompiled() {
        return site != null && site.compiledCode() != null;
    }

    public boolean isInlined() {
        return scope != null && scope.caller() != null;
    }

    /** The check that stands before the current method, if any. */
    public @Nullable Guard guard() {
        return site == null ? interpretedCode().guard() : null;
    }

    /** Only for a method with a {@link #guard}, and an argument that it never assigns to. */
    public long argument(int index) {
        return Memory.getLong(frame + (long) index * Long.BYTES);
    }

    private RegisterCode interpretedCode() {
        return Objects.requireNonNull(interpreted);
    }

    private int position() {
        return interpretedCode().positionOf(SiteWord.pc(word));
    }

    /** Reports the references in every frame, and the classes and constants that the frames run on. */
    void visitRoots(RootVisitor visitor, boolean full) {
        while (nextPhysical()) {
            FrameSite current = site;
            int[] slots = current != null
                    ? current.referenceSlots()
                    : interpretedCode().flow().rootsAt(position(), (word & SiteWord.NOT_BEGUN) == 0);
            for (int slot : slots) {
                visitor.visit(Memory.getLong(frame + (long) slot * Long.BYTES));
            }
            visitCode(visitor, current, full);
        }
    }

    private void visitCode(RootVisitor visitor, @Nullable FrameSite current, boolean full) {
        if (current == null) {
            visitor.visit(interpretedCode().method().owner().mirror());
            return;
        }
        for (Scope each = current.scope(); each != null; each = each.caller()) {
            visitor.visit(each.method().owner().mirror());
        }
        RootSource compiled = current.compiledCode();
        if (compiled != null) {
            compiled.visitRoots(visitor, full);
        }
    }

    /** Whether the method belongs to the machinery of reflection or of method handles. */
    public static boolean onlyPassesCallOn(GuestMethod method) {
        GuestClass owner = method.owner();
        if (!owner.obeysVmAnnotations()) {
            return false;
        }
        return switch (owner.packageName()) {
            case "java/lang/reflect" ->
                owner.name().equals("java/lang/reflect/Method") && method.name().equals("invoke");
            case "jdk/internal/reflect" -> {
                GuestClass accessor = owner.vm().loading().bootLoader().find("jdk/internal/reflect/MethodAccessorImpl");
                yield accessor != null && owner.isSubtypeOf(accessor);
            }
            default -> method.isHidden() && method.hasVmAnnotation("Ljava/lang/invoke/LambdaForm$Compiled;");
        };
    }
}
