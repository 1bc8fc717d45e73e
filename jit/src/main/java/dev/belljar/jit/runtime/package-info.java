/** What compiled code calls while it runs. */
@NullMarked
package dev.belljar.jit.runtime;

import org.jspecify.annotations.NullMarked;
