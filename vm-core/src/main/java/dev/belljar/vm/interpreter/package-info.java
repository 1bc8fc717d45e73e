/** The first tier: runs register code and profiles it. */
@NullMarked
package dev.belljar.vm.interpreter;

import org.jspecify.annotations.NullMarked;
