package dev.belljar.vm.diagnostics;

import dev.belljar.vm.metadata.GuestMethod;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A frame, and through its callers a whole stack. Equal stacks of one tree are the same node. */
public final class StackNode {
    /** What ran a frame. {@code VM} is work of the VM's own, or a class that stands for what was allocated or locked. */
    public enum Kind {
        INTERPRETED,
        COMPILED,
        INLINED,
        NATIVE,
        VM
    }

    /** The subject is a {@link GuestMethod}, or the name of a {@link Kind#VM} frame. */
    record Site(Object subject, int bci, Kind kind) {}

    private final @Nullable StackNode caller;
    private final Site site;
    private final Map<Site, StackNode> callees = new HashMap<>(2);

    private StackNode(@Nullable StackNode caller, Site site) {
        this.caller = caller;
        this.site = site;
    }

    /** The root of a tree, which stands for the empty stack. */
    static StackNode newRoot() {
        return new StackNode(null, ofVm(""));
    }

    static Site ofVm(String name) {
        return new Site(name, -1, Kind.VM);
    }

    StackNode callee(Site called) {
        return callees.computeIfAbsent(called, _ -> new StackNode(this, called));
    }

    /** Null in the outermost frame. */
    public @Nullable StackNode caller() {
        return caller == null || caller.caller == null ? null : caller;
    }

    public String name() {
        return site.subject() instanceof GuestMethod method
                ? nameOf(method)
                : site.subject().toString();
    }

    /** Negative if there is none. */
    public int line() {
        return site.subject() instanceof GuestMethod method && site.bci() >= 0 ? method.lineAt(site.bci()) : -1;
    }

    public Kind kind() {
        return site.kind();
    }

    public static String nameOf(GuestMethod method) {
        return method.owner().javaName() + "." + method.name();
    }
}
