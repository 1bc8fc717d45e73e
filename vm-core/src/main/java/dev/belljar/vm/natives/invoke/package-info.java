/** Natives of java.lang.invoke: member names and call sites. */
@NullMarked
package dev.belljar.vm.natives.invoke;

import org.jspecify.annotations.NullMarked;
