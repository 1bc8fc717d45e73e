package dev.belljar.jit.emit;

import dev.belljar.jit.graph.Node;

/** Where a host method keeps the graph's values. */
interface Locals {
    /** Whether the value is computed on the operand stack where it is used, and so has no local. */
    boolean isInline(Node value);

    int localOf(Node value);
}
