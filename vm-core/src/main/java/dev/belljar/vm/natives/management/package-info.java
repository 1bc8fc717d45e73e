/** The management beans, answered from the VM's own data. The host's beans describe another VM. */
@NullMarked
package dev.belljar.vm.natives.management;

import org.jspecify.annotations.NullMarked;
