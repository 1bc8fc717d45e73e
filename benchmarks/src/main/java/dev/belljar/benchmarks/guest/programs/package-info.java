/** Algorithms and styles of code that the kernels leave out. */
@NullMarked
package dev.belljar.benchmarks.guest.programs;

import org.jspecify.annotations.NullMarked;
