/** Guest objects as the VM sees them: raw memory, allocation, arrays, strings, mirrors and roots. */
@NullMarked
package dev.belljar.vm.heap;

import org.jspecify.annotations.NullMarked;
