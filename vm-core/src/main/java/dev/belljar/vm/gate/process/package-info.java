/** The programs that a guest starts, and the machine's other processes. */
@NullMarked
package dev.belljar.vm.gate.process;

import org.jspecify.annotations.NullMarked;
