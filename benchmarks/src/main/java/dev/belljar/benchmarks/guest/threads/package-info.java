/** Workloads that use several threads. */
@NullMarked
package dev.belljar.benchmarks.guest.threads;

import org.jspecify.annotations.NullMarked;
