/** Runs benchmarks and programs in processes of their own, and turns what they did into measurements. */
@NullMarked
package dev.belljar.cli.measure;

import org.jspecify.annotations.NullMarked;
