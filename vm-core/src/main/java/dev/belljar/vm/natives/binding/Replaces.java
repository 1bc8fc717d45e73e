package dev.belljar.vm.natives.binding;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/** Like {@link Native}, but stands in for a guest method that has bytecode. */
@Retention(RetentionPolicy.CLASS)
@Target(ElementType.METHOD)
public @interface Replaces {
    /** The names of the guest methods; by default the name of this one. */
    String[] value() default {};
}
