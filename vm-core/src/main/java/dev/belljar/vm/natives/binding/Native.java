package dev.belljar.vm.natives.binding;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Marks the implementation of a native guest method: {@code static R m([GuestThread thread,] [receiver,] ...)}.
 *
 * <p>It is bound by name and by shape, which is the descriptor with the receiver first and every reference erased to
 * {@code L}. A reference is a {@link Ref} {@code long}, a {@code String} or a {@code GuestClass}; a null for the last
 * two is the guest's NullPointerException unless the parameter is {@code @Nullable}. A void method that takes at most
 * the thread matches every shape that has no exact match. A checked exception becomes the guest's counterpart.
 */
@Retention(RetentionPolicy.CLASS)
@Target(ElementType.METHOD)
public @interface Native {
    /** The names of the guest methods; by default the name of this one. */
    String[] value() default {};
}
