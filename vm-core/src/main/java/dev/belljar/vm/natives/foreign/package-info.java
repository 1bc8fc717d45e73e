/** Calls between the VM and C, by the System V convention for x86-64, and the guest's {@code Linker} on top of them. */
@NullMarked
package dev.belljar.vm.natives.foreign;

import org.jspecify.annotations.NullMarked;
