/** The Java Native Interface: libraries, native methods, and the functions that C calls back. */
@NullMarked
package dev.belljar.vm.natives.jni;

import org.jspecify.annotations.NullMarked;
