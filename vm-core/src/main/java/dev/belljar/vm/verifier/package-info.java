/**
 * Proves that a class's bytecode is type safe (JVMS 4.9, 4.10), which is what keeps a guest inside its heap. It sees
 * the VM only through {@link dev.belljar.vm.verifier.TypeHierarchy}. All state lasts for one call on one thread.
 */
@NullMarked
package dev.belljar.vm.verifier;

import org.jspecify.annotations.NullMarked;
