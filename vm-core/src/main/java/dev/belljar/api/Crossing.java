package dev.belljar.api;

import dev.belljar.vm.embedding.Handles;
import dev.belljar.vm.runtime.Ending;
import dev.belljar.vm.runtime.Vm;
import dev.belljar.vm.runtime.VmFault;
import dev.belljar.vm.threads.GuestThread;
import dev.belljar.vm.threads.Thrown;
import java.lang.reflect.Proxy;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Translates between the API's values and outcomes and the VM's. */
final class Crossing {
    private Crossing() {}

    static @Nullable Object[] inward(@Nullable Object[] values) {
        @Nullable Object[] translated = new Object[values.length];
        for (int i = 0; i < values.length; i++) {
            translated[i] = inwardValue(values[i]);
        }
        return translated;
    }

    private static @Nullable Object inwardValue(@Nullable Object value) {
        if (value instanceof Proxy && Proxy.getInvocationHandler(value) instanceof GuestProxy proxy) {
            return proxy.target().handle();
        }
        return value instanceof GuestObject object ? object.handle() : value;
    }

    private static @Nullable Object outward(Vm vm, @Nullable Object value) {
        return value instanceof Handles.Handle handle ? new GuestObject(vm, handle) : value;
    }

    static Function<@Nullable Object[], @Nullable Object> adapt(HostFunction function) {
        return arguments -> {
            Vm vm = GuestThread.current().vm();
            List<@Nullable Object> translated = new ArrayList<>(arguments.length);
            for (Object argument : arguments) {
                translated.add(outward(vm, argument));
            }
            return inwardValue(function.call(translated));
        };
    }

    /** The result is a value, a {@link Thrown} or what ended the VM. */
    static Outcome outcome(Vm vm, @Nullable Object result) {
        if (result instanceof Ending.Cause cause) {
            if (vm.guards() != null) {
                vm.cutOffHost();
            }
            return cause instanceof Ending.Finished finished ? outcome(vm, finished.thrown()) : ended(cause);
        }
        if (result instanceof Thrown thrown) {
            return new Outcome.Threw(thrown.className(), thrown.message(), thrown.trace());
        }
        return new Outcome.Returned(outward(vm, result));
    }

    private static Outcome ended(Ending.Cause cause) {
        if (cause instanceof Ending.Exited exited) {
            return new Outcome.Exited(exited.status());
        }
        if (cause instanceof Ending.Stopped stopped) {
            return new Outcome.Stopped(Limit.valueOf(stopped.reason().name()));
        }
        VmFault fault = ((Ending.Failed) cause).fault();
        Throwable bug = fault.getCause();
        while (bug instanceof VmFault) {
            bug = bug.getCause();
        }
        return new Outcome.Failed(String.valueOf(fault.getMessage()), bug);
    }
}
