/** Programs that run inside the JVM being measured. Like the suites below, they use only Java 17's library. */
@NullMarked
package dev.belljar.benchmarks.guest;

import org.jspecify.annotations.NullMarked;
