/** The environment, child processes and process handles. */
@NullMarked
package dev.belljar.vm.natives.process;

import org.jspecify.annotations.NullMarked;
