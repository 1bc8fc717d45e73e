/** Descriptors that can be waited for, over host channels that never block. */
@NullMarked
package dev.belljar.vm.gate.poll;

import org.jspecify.annotations.NullMarked;
