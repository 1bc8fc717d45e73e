/** Keeps the host JVM's ahead-of-time cache of Belljar's own classes. */
@NullMarked
package dev.belljar.cli.cache;

import org.jspecify.annotations.NullMarked;
