/** The boot image: a booted VM written to a file, from which later VMs start. */
@NullMarked
package dev.belljar.vm.image;

import org.jspecify.annotations.NullMarked;
