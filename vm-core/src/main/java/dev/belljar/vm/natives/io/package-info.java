/** The natives of java.io and the like, and what all natives that leave the VM share. */
@NullMarked
package dev.belljar.vm.natives.io;

import org.jspecify.annotations.NullMarked;
