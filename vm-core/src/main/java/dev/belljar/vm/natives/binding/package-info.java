/** How typed host methods are bound to guest methods, through tables that are generated at build time. */
@NullMarked
package dev.belljar.vm.natives.binding;

import org.jspecify.annotations.NullMarked;
