/** The second tier: decides what to compile and when, and keeps the results. */
@NullMarked
package dev.belljar.jit;

import org.jspecify.annotations.NullMarked;
