/** The entry point of the {@code belljar} command. */
@NullMarked
package dev.belljar.cli;

import org.jspecify.annotations.NullMarked;
