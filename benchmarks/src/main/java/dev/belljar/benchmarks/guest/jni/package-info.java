/** Workloads that cross between Java and C. They need a C compiler. */
@NullMarked
package dev.belljar.benchmarks.guest.jni;

import org.jspecify.annotations.NullMarked;
