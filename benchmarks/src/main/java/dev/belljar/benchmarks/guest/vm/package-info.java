/** Workloads that each isolate one hot path of a VM. */
@NullMarked
package dev.belljar.benchmarks.guest.vm;

import org.jspecify.annotations.NullMarked;
