/** Natives of core reflection: members, annotations, the constant pool and reflective calls. */
@NullMarked
package dev.belljar.vm.natives.reflect;

import org.jspecify.annotations.NullMarked;
