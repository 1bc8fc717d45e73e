/** The natives of {@code jdk.internal}: raw memory, signals, libraries and what the library asks about its VM. */
@NullMarked
package dev.belljar.vm.natives.misc;

import org.jspecify.annotations.NullMarked;
