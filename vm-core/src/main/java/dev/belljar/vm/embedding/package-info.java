/** Calls between a host program and its guest. */
@NullMarked
package dev.belljar.vm.embedding;

import org.jspecify.annotations.NullMarked;
