/** Natives of java.lang and of the library's own view of the VM. */
@NullMarked
package dev.belljar.vm.natives.lang;

import org.jspecify.annotations.NullMarked;
