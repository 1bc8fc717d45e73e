/** The JMH benchmark that times one guest workload on the interpreter, the JIT or the host. */
@NullMarked
package dev.belljar.benchmarks;

import org.jspecify.annotations.NullMarked;
