/** Register code, which both tiers start from, and the conventions that all running code shares. */
@NullMarked
package dev.belljar.vm.code;

import org.jspecify.annotations.NullMarked;
