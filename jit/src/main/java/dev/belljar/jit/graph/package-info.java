/** The compiler's form of a method: SSA values, scheduled in basic blocks. */
@NullMarked
package dev.belljar.jit.graph;

import org.jspecify.annotations.NullMarked;
