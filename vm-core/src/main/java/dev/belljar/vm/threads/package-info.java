/** Guest threads: their stacks, safepoints and monitors, and calls from the VM into the guest. */
@NullMarked
package dev.belljar.vm.threads;

import org.jspecify.annotations.NullMarked;
