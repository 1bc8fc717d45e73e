/** What a guest may ask of the host, and who decides. */
@NullMarked
package dev.belljar.vm.gate.policy;

import org.jspecify.annotations.NullMarked;
