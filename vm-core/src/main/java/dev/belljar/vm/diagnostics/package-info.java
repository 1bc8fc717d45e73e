/** Ways to watch a guest from outside: sampling, counting, reports and heap dumps. */
@NullMarked
package dev.belljar.vm.diagnostics;

import org.jspecify.annotations.NullMarked;
