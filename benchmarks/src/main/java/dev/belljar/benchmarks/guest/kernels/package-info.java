/** Small programs of the kinds that applications spend their time in. */
@NullMarked
package dev.belljar.benchmarks.guest.kernels;

import org.jspecify.annotations.NullMarked;
