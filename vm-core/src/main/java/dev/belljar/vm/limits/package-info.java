/** What a guest may use up, and how it is stopped when it has. */
@NullMarked
package dev.belljar.vm.limits;

import org.jspecify.annotations.NullMarked;
