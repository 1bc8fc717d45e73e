/** The one way from a guest to the host. It knows nothing of the rest of the VM. */
@NullMarked
package dev.belljar.vm.gate;

import org.jspecify.annotations.NullMarked;
