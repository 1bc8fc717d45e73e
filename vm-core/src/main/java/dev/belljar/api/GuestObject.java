package dev.belljar.api;

import dev.belljar.vm.embedding.Handles;
import dev.belljar.vm.runtime.Vm;
import java.lang.reflect.Proxy;
import org.jspecify.annotations.Nullable;

/** The host's hold on an object in a guest's heap. Any thread may use it, and it can be passed back to the same VM. */
public final class GuestObject implements AutoCloseable {
    private final Vm vm;
    private final Handles.Handle handle;

    GuestObject(Vm vm, Handles.Handle handle) {
        this.vm = vm;
        this.handle = handle;
    }

    Handles.Handle handle() {
        return handle;
    }

    /** The binary name of the object's class. */
    public String className() {
        return handle.className();
    }

    /** Calls an instance method, in the way of {@link Belljar#call}. */
    public Outcome call(String method, @Nullable Object... arguments) {
        return Crossing.outcome(vm, vm.guestCalls().call(handle, method, Crossing.inward(arguments)));
    }

    /**
     * Implements a host interface, which the guest need not know, by the guest's methods of the same names. One that does
     * not return throws {@link OutcomeException}. A guest object that is returned as an interface implements that in turn.
     */
    public <T> T as(Class<T> type) {
        return type.cast(Proxy.newProxyInstance(type.getClassLoader(), new Class<?>[] {type}, new GuestProxy(this)));
    }

    /** Lets the guest collect the object. Otherwise that waits until the host has collected this one. */
    @Override
    public void close() {
        handle.release();
    }

    @Override
    public String toString() {
        return "guest " + className();
    }
}
