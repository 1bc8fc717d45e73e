/** Programs that run inside the JVM being measured. */
@NullMarked
package dev.belljar.benchmarks.guest;

import org.jspecify.annotations.NullMarked;
