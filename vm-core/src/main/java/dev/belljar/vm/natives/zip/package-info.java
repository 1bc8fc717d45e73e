/** Compression and checksums, on the host's own. */
@NullMarked
package dev.belljar.vm.natives.zip;

import org.jspecify.annotations.NullMarked;
