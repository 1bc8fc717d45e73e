/** Writes a graph as a host class. */
@NullMarked
package dev.belljar.jit.emit;

import org.jspecify.annotations.NullMarked;
