/** Optimisations that need Java's rules, which the host's compiler cannot see in raw memory. */
@NullMarked
package dev.belljar.jit.passes;

import org.jspecify.annotations.NullMarked;
