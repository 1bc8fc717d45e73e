/** Workloads for the collector. */
@NullMarked
package dev.belljar.benchmarks.guest.gc;

import org.jspecify.annotations.NullMarked;
