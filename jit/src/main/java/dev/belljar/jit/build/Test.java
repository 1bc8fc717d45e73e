package dev.belljar.jit.build;

import dev.belljar.jit.graph.Condition;
import dev.belljar.jit.graph.Node;
import dev.belljar.jit.graph.Stamp;
import org.jspecify.annotations.Nullable;

/**
 * A condition on two values.
 *
 * @param subject a reference that has the stamp if the operands are equal
 */
record Test(
        Condition condition,
        Node left,
        Node right,
        @Nullable Node subject,
        Stamp stampIfEqual) {
    Test(Condition condition, Node left, Node right) {
        this(condition, left, right, null, Stamp.ANY);
    }

    Test negated() {
        return new Test(condition.negated(), left, right, subject, stampIfEqual);
    }
}
