package dev.belljar.vm.natives.binding;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/** Marks a final top-level class whose {@link Native} and {@link Replaces} methods serve classes of the JDK. */
@Retention(RetentionPolicy.CLASS)
@Target(ElementType.TYPE)
public @interface NativesOf {
    /** The internal names of those classes, such as {@code java/io/FileInputStream}. */
    String[] value();
}
