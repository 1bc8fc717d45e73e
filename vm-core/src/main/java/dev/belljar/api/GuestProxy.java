package dev.belljar.api;

import java.lang.reflect.InvocationHandler;
import java.lang.reflect.Method;
import org.jspecify.annotations.Nullable;

/** Passes the calls of a host interface to a guest object. Those of {@link Object} stay in the host. */
record GuestProxy(GuestObject target) implements InvocationHandler {
    @Override
    public @Nullable Object invoke(Object proxy, Method method, @Nullable Object @Nullable [] arguments) {
        @Nullable Object[] all = arguments == null ? new Object[0] : arguments;
        if (method.getDeclaringClass() == Object.class) {
            return switch (method.getName()) {
                case "equals" -> proxy == all[0];
                case "hashCode" -> System.identityHashCode(proxy);
                default -> target.toString();
            };
        }
        Object value = target.call(method.getName(), all).value();
        Class<?> wanted = method.getReturnType();
        return value instanceof GuestObject object && wanted.isInterface() ? object.as(wanted) : value;
    }
}
